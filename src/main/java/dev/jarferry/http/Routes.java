package dev.jarferry.http;

import java.util.List;
import java.util.stream.Stream;

/** The route table. The first route that fits a request gets it. */
final class Routes {
  private Routes() {}

  static List<Route> all(Services services, Traffic traffic) {
    return Stream.of(
            new MavenRoutes(services).routes(),
            new BundleRoutes(services.mirror().store().folder()).routes(),
            new OperationRoutes(services, traffic).routes(),
            new SetApi(services).routes(),
            new MirrorApi(services).routes())
        .flatMap(List::stream)
        .toList();
  }
}
