package dev.jarferry.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.jarferry.app.access.ManageTokens;
import dev.jarferry.io.Secrets;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Role;
import dev.jarferry.model.Token;
import io.undertow.server.handlers.Cookie;
import io.undertow.util.Headers;
import java.time.Duration;
import java.util.Base64;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;

/** Tells who is calling, by a token or a browser's session, and refuses those who may not. */
public final class Gate {

  public static final Duration SESSION_LIFE = Duration.ofHours(12);

  private final ManageTokens tokens;
  private final boolean closedReading;

  /** Browsers share a host's cookies between its ports, so each daemon needs a name of its own. */
  private final String cookieName =
      "jarferry_" + Integer.toHexString(ThreadLocalRandom.current().nextInt());

  /** A session stands for a token's digest, so it ends when the token is revoked. */
  private final Cache<String, Digest> sessions =
      Caffeine.newBuilder().maximumSize(10_000).expireAfterWrite(SESSION_LIFE).build();

  Gate(ManageTokens tokens, boolean closedReading) {
    this.tokens = tokens;
    this.closedReading = closedReading;
  }

  /** Opens a session for a valid token, and returns the value for the cookie. */
  public Optional<String> signIn(String secret) {
    Digest digest = Secrets.digest(secret.strip());
    return tokens
        .find(digest)
        .map(
            token -> {
              String session = Secrets.random();
              sessions.put(session, digest);
              return session;
            });
  }

  public void signOut(Call call) {
    cookieOf(call).ifPresent(sessions::invalidate);
  }

  public String cookieName() {
    return cookieName;
  }

  void admit(Call call) {
    Optional<Digest> offered = secretOf(call).map(Secrets::digest).or(() -> sessionOf(call));
    Optional<Token> caller = offered.flatMap(tokens::find);
    caller.ifPresent(call::identifiedAs);
    Role needed = call.route().role();
    if (needed == null || (needed == Role.READ && !closedReading)) {
      return;
    }
    if (caller.isEmpty()) {
      throw new Failure(
          Failure.Code.UNAUTHORIZED,
          offered.isEmpty() ? "this needs a token" : "the token is unknown or was revoked",
          "send a token as Authorization: Bearer, or as the Basic password; the operator makes one"
              + " with ",
          Operation.ADD_TOKEN.on(needed));
    }
    if (!caller.get().role().includes(needed)) {
      throw new Failure(
          Failure.Code.FORBIDDEN,
          "token \"%s\" has the role %s, and this needs %s"
              .formatted(call.who(), caller.get().role(), needed),
          "use a token with the role " + needed);
    }
    if (needed == Role.READ) {
      call.header(Headers.CACHE_CONTROL, "private, no-cache");
    }
  }

  /** The bearer token or Basic password of a request, valid or not. */
  static Optional<String> secretOf(Call call) {
    String header = call.exchange().getRequestHeaders().getFirst(Headers.AUTHORIZATION);
    if (header == null) {
      return Optional.empty();
    }
    String credentials = header.substring(header.indexOf(' ') + 1).strip();
    if (header.regionMatches(true, 0, "Bearer ", 0, 7)) {
      return Optional.of(credentials);
    }
    try {
      String login = new String(Base64.getDecoder().decode(credentials), UTF_8);
      return Optional.of(login.substring(login.indexOf(':') + 1))
          .filter(password -> header.regionMatches(true, 0, "Basic ", 0, 6));
    } catch (IllegalArgumentException notBase64) {
      return Optional.empty();
    }
  }

  /** A browser sends its cookie unasked, so the cookie writes only where a route expects it. */
  private Optional<Digest> sessionOf(Call call) {
    boolean accepted = call.route().cookie() || call.route().method().equals("GET");
    if (!accepted || !call.exchange().getRequestHeaders().contains(Headers.COOKIE)) {
      return Optional.empty();
    }
    Optional<String> session = cookieOf(call);
    session.ifPresent(call::inSession);
    return session.map(sessions::getIfPresent);
  }

  private Optional<String> cookieOf(Call call) {
    return Optional.ofNullable(call.exchange().getRequestCookie(cookieName)).map(Cookie::getValue);
  }
}
