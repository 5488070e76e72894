package dev.jarferry.app.access;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Role;
import dev.jarferry.model.Token;
import dev.jarferry.store.Store;
import dev.jarferry.store.Tokens;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Issues, lists and revokes tokens. A running daemon follows each change at once. */
public final class ManageTokens {
  private static final Pattern SPAN =
      Pattern.compile("(\\d{1,5}) ?([hd])", Pattern.CASE_INSENSITIVE);

  private final Store store;
  private final Tokens tokens;

  /** A new token, with the only copy of its secret. */
  public record Issued(String name, Role role, String token, @Nullable String expires) {
    /** For the audit trail; it leaves out the secret. */
    public String describe() {
      return name + " (" + role + (expires == null ? "" : ", until " + expires) + ")";
    }
  }

  public record Listing(List<Token> tokens) {}

  public ManageTokens(Mirror mirror) {
    this.store = mirror.store();
    this.tokens = new Tokens(store.folder());
  }

  /** {@code expires} is a span such as 12h or 30d, or the last day in UTC; null for never. */
  public Issued add(String name, Role role, @Nullable String expires) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    Token token =
        new Token(
            name,
            role,
            now.toString(),
            expires == null ? null : end(expires.strip(), now).toString());
    return new Issued(name, role, store.commit(() -> tokens.add(token)), token.expires());
  }

  private static Instant end(String expires, Instant now) {
    Failure wrong =
        Failure.invalid(
            "\"" + expires + "\" is not a time in the future",
            "give hours or days, such as 12h or 30d, or the token's last day as YYYY-MM-DD");
    try {
      Matcher span = SPAN.matcher(expires);
      Instant end =
          span.matches()
              ? now.plus(
                  Long.parseLong(span.group(1)),
                  span.group(2).equalsIgnoreCase("h") ? ChronoUnit.HOURS : ChronoUnit.DAYS)
              : LocalDate.parse(expires).plusDays(1).atStartOfDay(ZoneOffset.UTC).toInstant();
      if (!end.isAfter(now)) {
        throw wrong;
      }
      return end;
    } catch (DateTimeException e) {
      throw wrong.causedBy(e);
    }
  }

  /** The token whose secret has this digest, if it has not been revoked. It may have expired. */
  public Optional<Token> find(Digest digest) {
    return tokens.find(digest);
  }

  public Listing list() {
    return new Listing(tokens.list());
  }

  public Token remove(String name) {
    return store.commit(() -> tokens.remove(name));
  }

  /** Whether anyone at all can sign in. */
  public boolean anyValid() {
    return tokens.list().stream().anyMatch(token -> !token.hasExpired());
  }

  /** A command that works in any folder, since a token for another data folder is of no use. */
  public static String firstTokenCommand(Mirror mirror) {
    String folder = mirror.root().toString();
    return Operation.ADD_TOKEN.on(Role.ADMIN).command().replace("NAME", "admin")
        + " "
        + Operation.OPTION.on("--data").command()
        + " "
        + (folder.matches("[\\w./-]+") ? folder : "'" + folder.replace("'", "'\\''") + "'");
  }
}
