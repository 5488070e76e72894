package dev.jarferry.http.pages;

import dev.jarferry.http.Call;
import dev.jarferry.http.Problem;
import dev.jarferry.http.Route;
import dev.jarferry.http.Services;
import dev.jarferry.io.Lazy;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Role;
import io.undertow.util.Headers;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The pages' rows of the route table. No page or template is loaded until one is asked for. */
public final class PageRoutes {
  private static final String SET = "/sets/{name}";

  /** Room for the headers and the other fields of the form that a bundle comes in. */
  private static final long FORM_OVERHEAD = Route.MAX_SMALL_BODY;

  private final Services services;
  private final Lazy<Site> site;

  private record Site(
      SignInPages signIn,
      SetPages sets,
      SetEditor editor,
      SetActions actions,
      JobPages jobs,
      ImportPages imports,
      RepositoryPages repository) {
    Site(Services services, Drafts drafts) {
      this(
          new SignInPages(services.gate()),
          new SetPages(services, drafts),
          new SetEditor(services, drafts),
          new SetActions(services),
          new JobPages(services, drafts),
          new ImportPages(services),
          new RepositoryPages(services));
    }
  }

  public PageRoutes(Services services) {
    this.services = services;
    this.site = Lazy.of(() -> new Site(services, new Drafts()));
  }

  /** They must come before the repository's routes, from which they take the folders. */
  public List<Route> folderRoutes() {
    return List.of(
        get("/maven/{path*}/", Role.READ, (site, page) -> site.repository().browse(page)),
        get("/maven/", Role.READ, (site, page) -> site.repository().browse(page)),
        get("/maven", Role.READ, (site, page) -> page.redirect("/maven/")));
  }

  /** The rest, which come last so that they cost a download nothing. */
  public List<Route> routes() {
    long maxUpload = services.mirror().settings().daemon().maxImportBytes() + FORM_OVERHEAD;
    return List.of(
        get("/", Role.READ, (site, page) -> site.sets().home(page)),
        get("/assets/{file}", null, (site, page) -> Assets.send(page.call())),
        get("/sign-in", null, (site, page) -> site.signIn().ask(page)),
        route("POST", "/sign-in", null, (site, page) -> site.signIn().signIn(page)),
        route("POST", "/sign-out", null, (site, page) -> site.signIn().signOut(page)),
        get("/public-key.pem", Role.READ, (site, page) -> site.sets().publicKey(page)),
        get("/new-set", Role.WRITE, (site, page) -> site.editor().create(page)),
        post("/sets", (site, page) -> site.editor().save(page)),
        get(SET, Role.READ, (site, page) -> site.sets().show(page)),
        get(SET + "/changes", Role.READ, (site, page) -> site.sets().changes(page)),
        get(SET + "/edit", Role.WRITE, (site, page) -> site.editor().edit(page)),
        post(SET + "/sync", (site, page) -> site.actions().sync(page)),
        post(SET + "/check", (site, page) -> site.actions().check(page)),
        post(SET + "/relocate", (site, page) -> site.actions().relocate(page)),
        post(SET + "/accept", (site, page) -> site.actions().accept(page)),
        post(SET + "/export", (site, page) -> site.actions().export(page)),
        post(SET + "/remove", (site, page) -> site.actions().remove(page)),
        get("/import", Role.WRITE, (site, page) -> site.imports().ask(page)),
        route("POST", "/import", Role.WRITE, (site, page) -> site.imports().upload(page))
            .streaming(maxUpload),
        get("/import/{id}", Role.WRITE, (site, page) -> site.imports().preview(page)),
        post("/import/{id}/confirm", (site, page) -> site.imports().confirm(page)),
        post("/import/{id}/discard", (site, page) -> site.imports().discard(page)),
        get("/search", Role.READ, (site, page) -> site.repository().search(page)),
        get("/wanted", Role.READ, (site, page) -> site.repository().wanted(page)),
        post("/wanted", (site, page) -> site.actions().addWanted(page)),
        get("/jobs", Role.READ, (site, page) -> site.jobs().list(page)),
        get("/jobs/{id}", Role.READ, (site, page) -> site.jobs().show(page)),
        get("/jobs/{id}/watch", Role.READ, (site, page) -> site.jobs().watch(page, site.editor())),
        post("/jobs/{id}/cancel", (site, page) -> site.jobs().cancel(page)));
  }

  /** Tells a failure to a browser as a page, and to any other client as the API does. */
  public static void fail(Call call, Failure failure) {
    String accepted = call.exchange().getRequestHeaders().getFirst(Headers.ACCEPT);
    if (accepted != null && accepted.contains("text/html")) {
      new Page(call).fail(failure);
    } else {
      Problem.send(call, failure);
    }
  }

  private Route get(String template, @Nullable Role role, BiConsumer<Site, Page> endpoint) {
    return route("GET", template, role, endpoint);
  }

  /** A form that changes something. It is guarded here, even if it has no field to read. */
  private Route post(String template, BiConsumer<Site, Page> endpoint) {
    return route(
        "POST",
        template,
        Role.WRITE,
        (site, page) -> {
          page.requireOwnForm();
          endpoint.accept(site, page);
        });
  }

  private Route route(
      String method, String template, @Nullable Role role, BiConsumer<Site, Page> endpoint) {
    return Route.of(method, template, role, call -> endpoint.accept(site.get(), new Page(call)))
        .asPage(PageRoutes::fail);
  }
}
