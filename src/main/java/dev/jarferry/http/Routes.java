package dev.jarferry.http;

import dev.jarferry.http.pages.PageRoutes;
import dev.jarferry.jobs.Services;
import java.util.List;
import java.util.stream.Stream;

/** The route table. The first route that fits a request gets it. */
final class Routes {
  private Routes() {}

  static List<Route> all(Services services, Traffic traffic, PageRoutes pages) {

    return Stream.of(
            pages.folderRoutes(),
            new MavenRoutes(services).routes(),
            new BundleRoutes(services.mirror()).routes(),
            new OperationRoutes(services, traffic).routes(),
            new SetApi(services).routes(),
            new VersionsApi(services).routes(),
            new AuditApi(services).routes(),
            new MirrorApi(services).routes(),
            pages.routes())
        .flatMap(List::stream)
        .toList();
  }
}
