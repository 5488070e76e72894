package dev.jarferry.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.io.Lazy;
import dev.jarferry.model.Failure;
import io.undertow.util.StatusCodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What monitoring asks for. */
final class OperationRoutes {
  private final Path repository;
  private final Lazy<Metrics> metrics;

  OperationRoutes(Services services, Traffic traffic) {
    this.repository = services.mirror().store().folder().repository();
    this.metrics = Lazy.of(() -> new Metrics(services, traffic));
  }

  List<Route> routes() {
    return List.of(
        Route.of("GET", "/healthz", null, this::health).immediate(),
        Route.get(
            "/metrics",
            call ->
                call.send(
                    StatusCodes.OK,
                    "text/plain; version=0.0.4; charset=utf-8",
                    metrics.get().scrape().getBytes(UTF_8))));
  }

  /** Serving needs nothing but the files. A mirror that has none yet is ready too. */
  private void health(Call call) {
    if (!Files.notExists(repository)
        && !(Files.isDirectory(repository) && Files.isExecutable(repository))) {
      throw new Failure(
          Failure.Code.BUSY,
          "the repository cannot be read",
          "check the data folder and its permissions");
    }
    call.send(StatusCodes.OK, "text/plain", "ok\n".getBytes(UTF_8));
  }
}
