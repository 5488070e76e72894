package dev.jarferry.http.pages;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.http.Call;
import dev.jarferry.http.Gate;
import dev.jarferry.http.Problem;
import dev.jarferry.http.Route;
import dev.jarferry.io.Lazy;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Failure;
import io.undertow.util.Headers;
import java.util.EnumSet;
import java.util.List;

/** The pages' rows of the route table. No page or template is loaded until one is asked for. */
public final class PageRoutes {
  /** Room for the headers and the other fields of the form that a bundle comes in. */
  private static final long FORM_OVERHEAD = Route.MAX_SMALL_BODY;

  private final long maxUpload;
  private final Lazy<Site> site;

  public PageRoutes(Services services, Gate gate) {
    this.maxUpload = services.mirror().settings().daemon().maxImportBytes() + FORM_OVERHEAD;
    this.site = Lazy.of(() -> new Site(services, gate));
  }

  /** These must come before the repository's own routes, from which they take the folders. */
  public List<Route> folderRoutes() {
    return List.of(route(Address.FOLDER), route(Address.TOP_FOLDER));
  }

  /** The rest, which can come last and so cost a download nothing. */
  public List<Route> routes() {
    return EnumSet.complementOf(EnumSet.of(Address.FOLDER, Address.TOP_FOLDER)).stream()
        .map(this::route)
        .toList();
  }

  /** Deletes the uploads that nobody confirmed. */
  public void close() {
    site.ifMade(Site::close);
  }

  /** Tells a failure to a browser as a page, and to any other client as the API does. */
  public static void fail(Call call, Failure failure) {
    if (isBrowser(call)) {
      new Page(call, null).fail(failure);
    } else {
      Problem.send(call, failure);
    }
  }

  /**
   * Java's own client, which Spark uses, also lists text/html, and is known by the image/gif after
   * it.
   */
  private static boolean isBrowser(Call call) {
    String accepted =
        requireNonNullElse(call.exchange().getRequestHeaders().getFirst(Headers.ACCEPT), "");
    return accepted.contains("text/html") && !accepted.contains("image/gif");
  }

  private Route route(Address address) {
    Route route =
        Route.of(
                address.isForm() ? "POST" : "GET",
                address.template,
                address.role,
                call -> site.get().answer(address, call))
            .asPage(
                (call, failure) -> {
                  if (isBrowser(call)) {
                    site.get().fail(address, call, failure);
                  } else {
                    Problem.send(call, failure);
                  }
                });
    return address.takesFiles() ? route.streaming(maxUpload) : route;
  }
}
