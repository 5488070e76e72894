package dev.jarferry.http.pages;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.http.Call;
import dev.jarferry.http.Gate;
import io.undertow.util.Headers;
import io.undertow.util.StatusCodes;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Pattern;

/** Trades a token for a session cookie, so that the browser never keeps the token. */
public final class SignInPages {
  private static final Pattern LOCAL_PATH = Pattern.compile("/(?![/\\\\])[!-~]*");

  private final Gate gate;

  public record View(String next, boolean refused) {}

  SignInPages(Gate gate) {
    this.gate = gate;
  }

  void ask(Page page) {
    page.render("signIn", new View(local(page.call().query("next")), false));
  }

  void signIn(Page page) {

    String next = local(page.form().filled("next"));
    Optional<String> session = gate.signIn(page.form().text("token"));
    if (session.isEmpty()) {
      page.render(StatusCodes.FORBIDDEN, "signIn", new View(next, true));
      return;
    }
    replaceSession(page.call(), session.get(), Gate.SESSION_LIFE);
    page.redirect(next);
  }

  void signOut(Page page) {

    replaceSession(page.call(), "", Duration.ZERO);
    page.redirect("/");
  }

  /** With no Path, a cookie covers the folder of the form's address: the mirror's own root. */
  private void replaceSession(Call call, String session, Duration life) {
    gate.signOut(call);
    String origin = call.exchange().getRequestHeaders().getFirst(Headers.ORIGIN);
    boolean secure = requireNonNullElse(origin, call.baseUrl()).startsWith("https:");
    call.header(
        Headers.SET_COOKIE,
        "%s=%s; Max-Age=%s; HttpOnly; SameSite=Lax%s"
            .formatted(gate.cookieName(), session, life.toSeconds(), secure ? "; Secure" : ""));
  }

  private static String local(Optional<String> path) {
    return path.filter(LOCAL_PATH.asMatchPredicate()).orElse("/");
  }
}
