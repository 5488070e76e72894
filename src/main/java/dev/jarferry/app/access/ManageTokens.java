package dev.jarferry.app.access;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Role;
import dev.jarferry.model.Token;
import dev.jarferry.store.Store;
import dev.jarferry.store.Tokens;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Issues, lists and revokes tokens. A running daemon follows each change at once. */
public final class ManageTokens {
  private final Store store;
  private final Tokens tokens;

  /** A new token, with the only copy of its secret. */
  public record Issued(String name, Role role, String token) {}

  public record Listing(List<Token> tokens) {}

  public ManageTokens(Mirror mirror) {
    this.store = mirror.store();
    this.tokens = new Tokens(store.folder());
  }

  public Issued add(String name, Role role) {
    Token token = new Token(name, role, Instant.now().truncatedTo(ChronoUnit.SECONDS).toString());
    return new Issued(name, role, store.commit(() -> tokens.add(token)));
  }

  /** The token whose secret has this digest, if it has not been revoked. */
  public Optional<Token> find(Digest digest) {
    return tokens.find(digest);
  }

  public Listing list() {
    return new Listing(tokens.list());
  }

  public Token remove(String name) {
    return store.commit(() -> tokens.remove(name));
  }
}
