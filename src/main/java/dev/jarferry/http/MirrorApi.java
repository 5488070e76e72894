package dev.jarferry.http;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.jarferry.app.upkeep.DeleteVersion;
import dev.jarferry.io.Json;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.JobQueue;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.AuditEvent;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Product;
import dev.jarferry.model.Role;
import io.undertow.util.Headers;
import io.undertow.util.StatusCodes;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.function.Function;

/** The API's routes for jobs, imports, artifacts and the audit trail. */
final class MirrorApi {
  private static final int DEFAULT_PAGE = 100;
  private static final int MAX_PAGE = 500;

  private final Services services;

  record Jobs(List<Job> jobs) {}

  record Events(List<AuditEvent> events) {}

  MirrorApi(Services services) {
    this.services = services;
  }

  List<Route> routes() {
    JobQueue jobs = services.jobs();
    return List.of(
        Route.of("POST", "/api/v1/imports", Role.WRITE, this::importBundle)
            .streaming(services.mirror().settings().daemon().maxImportBytes()),
        read("/api/v1/jobs", call -> new Jobs(jobs.newest(offset(call), limit(call)))),
        read("/api/v1/jobs/{id}", call -> jobs.require(call.param("id"))),
        Route.of(
            "DELETE",
            "/api/v1/jobs/{id}",
            Role.WRITE,
            call -> call.accepted(jobs.cancel(call.param("id"), call.who()))),
        read(
            "/api/v1/artifacts",
            call -> services.search().find(call.query("q").orElse(""), offset(call), limit(call))),
        Route.of("DELETE", "/api/v1/artifacts/{coordinate}", Role.ADMIN, this::deleteVersion),
        read("/api/v1/wanted", call -> services.wanted()),
        Route.of(
            "GET",
            "/api/v1/audit",
            Role.ADMIN,
            call ->
                call.json(
                    StatusCodes.OK,
                    new Events(services.audit().newest(offset(call), limit(call))))),
        read("/api/v1/openapi.json", MirrorApi::description));
  }

  private void importBundle(Call call) {
    if (requireNonNullElse(call.exchange().getRequestHeaders().getFirst(Headers.CONTENT_TYPE), "")
        .startsWith("multipart/")) {
      throw Failure.invalid(
          "the body is a form, not a bundle",
          "send the bundle itself as the body, as with curl -X POST -T BUNDLE");
    }
    boolean allowOlder = call.query("allow_older").filter("true"::equals).isPresent();
    call.accepted(
        call.readUpload(
            () -> services.tasks().importUpload(call.upload(), allowOlder, call.who())));
  }

  private void deleteVersion(Call call) {
    DeleteVersion.Result result =
        new DeleteVersion(services.mirror()).run(Coordinate.parse(call.param("coordinate")));
    services.audit().record(call.who(), "delete", result.deleted());
    call.json(StatusCodes.OK, result);
  }

  private static JsonNode description(Call call) {
    try (InputStream in = requireNonNull(MirrorApi.class.getResourceAsStream("openapi.json"))) {
      ObjectNode description = (ObjectNode) Json.tree(in.readAllBytes(), "openapi.json");
      description.withObjectProperty("info").put("version", Product.VERSION);
      description.putArray("servers").addObject().put("url", call.baseUrl());
      return description;
    } catch (IOException e) {
      throw Failure.io("read openapi.json", e);
    }
  }

  private static Route read(String template, Function<Call, Object> result) {
    return Route.get(template, call -> call.json(StatusCodes.OK, result.apply(call)));
  }

  private static int offset(Call call) {
    return call.number("offset", 0, 999_999_999, 0);
  }

  private static int limit(Call call) {
    return call.number("limit", 1, MAX_PAGE, DEFAULT_PAGE);
  }
}
