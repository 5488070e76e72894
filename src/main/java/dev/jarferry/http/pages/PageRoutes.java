package dev.jarferry.http.pages;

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
    String accepted = call.exchange().getRequestHeaders().getFirst(Headers.ACCEPT);
    if (accepted != null && accepted.contains("text/html")) {
      new Page(call).fail(failure);
    } else {
      Problem.send(call, failure);
    }
  }

  private Route route(Address address) {
    Route route =
        Route.of(
                address.method,
                address.template,
                address.role,
                call -> site.get().answer(address, call))
            .asPage(PageRoutes::fail);
    return address == Address.UPLOAD ? route.streaming(maxUpload) : route;
  }
}
