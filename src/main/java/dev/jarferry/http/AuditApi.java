package dev.jarferry.http;

import dev.jarferry.advisory.OsvFiles;
import dev.jarferry.app.audit.AuditMirror;
import dev.jarferry.app.audit.ManageAdvisories;
import dev.jarferry.app.transfer.Upload;
import dev.jarferry.jobs.AuditWatch;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Role;
import dev.jarferry.model.SetName;
import io.undertow.util.StatusCodes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The API's routes for advisories and audits. */
record AuditApi(Services services) {

  List<Route> routes() {
    return List.of(
        Route.get(
            "/api/v1/advisories",
            call -> call.json(StatusCodes.OK, new ManageAdvisories(services.mirror()).status())),
        Route.of("POST", "/api/v1/advisories", Role.WRITE, this::importAdvisories)
            .streaming(OsvFiles.MAX_ZIP_BYTES),
        Route.get(
            "/api/v1/vulnerabilities",
            call -> call.json(StatusCodes.OK, services.findings().current())),
        Route.get(
            "/api/v1/sets/{name}/audit",
            call ->
                call.json(
                    StatusCodes.OK,
                    new AuditMirror(services.mirror())
                        .sets(List.of(new SetName(call.param("name"))), AuditWatch.LOGGED))));
  }

  private void importAdvisories(Call call) {
    try (Upload upload = new Upload(services.mirror())) {
      Path file = upload.place();
      call.readUpload(() -> Files.copy(call.upload(), file));
      ManageAdvisories.Result result =
          new ManageAdvisories(services.mirror())
              .importFrom(file, "the request's body", AuditWatch.LOGGED);
      services.audit().record(call.who(), "advisories", result.advisories());
      call.json(StatusCodes.OK, result);
    }
  }
}
