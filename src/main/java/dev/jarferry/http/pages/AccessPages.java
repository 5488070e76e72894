package dev.jarferry.http.pages;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.jarferry.app.access.ManageKeys;
import dev.jarferry.app.access.ManageTokens;
import dev.jarferry.index.AuditTrail;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.AuditEvent;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Role;
import dev.jarferry.model.Token;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An admin's pages for who and what the mirror trusts, and for what they did. */
public final class AccessPages {
  private static final int EVENTS = 100;
  private static final Duration TIME_TO_COPY = Duration.ofMinutes(2);

  private final AuditTrail audit;
  private final ManageKeys keys;
  private final ManageTokens tokens;

  /** By the proof of the session that made it, a token whose secret can still be copied. */
  private final Cache<String, ManageTokens.Issued> issued =
      Caffeine.newBuilder().maximumSize(100).expireAfterWrite(TIME_TO_COPY).build();

  public record Keys(List<ManageKeys.Key> trusted) {}

  public record Tokens(List<Token> all, ManageTokens.@Nullable Issued issued) {}

  AccessPages(Services services) {
    this.audit = services.audit();
    this.keys = new ManageKeys(services.mirror());
    this.tokens = new ManageTokens(services.mirror());
  }

  void keys(Page page) {
    page.render("admin/keys", new Keys(keys.trusted()));
  }

  Next trust(Page page) {
    ManageKeys.Key key = keys.trust(page.form().raw("pem"), page.form().text("id"));
    audit.record(page.call().who(), "trust add", key.id());
    return Next.to(
        Address.KEYS.template,
        "Bundles that the key " + key.id() + " signed are accepted from now on.");
  }

  Next distrust(Page page) {
    ManageKeys.Key key = keys.distrust(page.form().text("id"));
    audit.record(page.call().who(), "trust remove", key.id());
    return Next.to(
        Address.KEYS.template,
        "The key " + key.id() + " is no longer trusted. What was imported with it stays.");
  }

  void tokens(Page page) {
    page.render(
        "admin/tokens",
        new Tokens(
            tokens.list().tokens(),
            page.call()
                .query("new")
                .map(asked -> issued.getIfPresent(page.formProof()))
                .orElse(null)));
  }

  Next addToken(Page page) {
    Form form = page.form();
    Role role =
        Stream.of(Role.values())
            .filter(one -> one.toString().equals(form.text("role")))
            .findAny()
            .orElseThrow(
                () -> Failure.invalid("no role was chosen", "choose read, write or admin"));
    ManageTokens.Issued token =
        tokens.add(form.text("name"), role, form.filled("expires").orElse(null));
    audit.record(page.call().who(), "token add", token.describe());
    issued.put(page.formProof(), token);
    return Next.to(Address.TOKENS.template + "?new=token");
  }

  Next revoke(Page page) {
    String name = page.form().text("name");
    if (name.equals(page.call().who())) {
      throw new Failure(
          Failure.Code.CONFLICT,
          "you are signed in with this token, and would lock yourself out",
          "make another admin token, sign in with that, and then revoke this one");
    }
    audit.record(page.call().who(), "token remove", tokens.remove(name).name());
    return Next.to(
        Address.TOKENS.template, "The token " + name + " is revoked, and its sessions have ended.");
  }

  void trail(Page page) {
    int offset = Slice.offset(page);
    List<AuditEvent> found = audit.newest(offset, EVENTS + 1);
    page.render(
        "admin/trail",
        new Slice<>(found.stream().limit(EVENTS).toList(), offset, EVENTS, found.size() > EVENTS));
  }
}
