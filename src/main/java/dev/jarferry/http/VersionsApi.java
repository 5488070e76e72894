package dev.jarferry.http;

import dev.jarferry.app.sets.AddToSet;
import dev.jarferry.app.versions.AddNewest;
import dev.jarferry.app.versions.ListOutdated;
import dev.jarferry.app.versions.ListVersions;
import dev.jarferry.app.versions.PortSet;
import dev.jarferry.io.Fields;
import dev.jarferry.jobs.Services;
import dev.jarferry.jobs.Tasks;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Role;
import dev.jarferry.model.SetName;
import java.util.List;

/** The API's routes that pick versions. Each fetches from the upstreams, so each is a job. */
final class VersionsApi {
  private final Tasks tasks;

  VersionsApi(Services services) {
    this.tasks = services.tasks();
  }

  List<Route> routes() {
    return List.of(
        Route.of("POST", "/api/v1/versions", Role.WRITE, this::versions),
        Route.of("POST", "/api/v1/outdated", Role.WRITE, this::outdated),
        Route.of("POST", "/api/v1/sets/{name}/packages", Role.WRITE, this::add),
        Route.of("POST", "/api/v1/sets/{name}/port", Role.WRITE, this::port));
  }

  private void versions(Call call) {
    Fields options = SetApi.options(call);
    String module = options.required("module");
    ListVersions.Request request =
        new ListVersions.Request(
            options.at("module", () -> ModuleId.parse(module)),
            options.string("runtime").orElse(null));
    options.rejectUnknownKeys();
    call.accepted(tasks.versions(request, call.who()));
  }

  private void outdated(Call call) {
    Fields options = SetApi.options(call);
    ListOutdated.Request request = new ListOutdated.Request(options.list("sets", SetName::new));
    options.rejectUnknownKeys();
    call.accepted(tasks.outdated(request, call.who()));
  }

  private void add(Call call) {
    Fields options = SetApi.options(call);
    List<String> packages = options.list("packages", text -> text);
    if (packages.isEmpty()) {
      throw options.wrong(
          "packages",
          "it is missing",
          "name each library as group:artifact, with or without a version");
    }
    AddNewest.Names names = options.at("packages", () -> AddNewest.Names.parse(packages));
    AddToSet.Request given =
        new AddToSet.Request(
            SetApi.set(call),
            names.pinned(),
            List.of(),
            List.of(),
            options.string("runtime").orElse(null),
            options.flag("relocate"),
            false);
    options.rejectUnknownKeys();
    call.accepted(tasks.add(new AddNewest.Request(given, names.open()), call.who()));
  }

  private void port(Call call) {
    Fields options = SetApi.options(call);
    String to = options.required("to");
    PortSet.Request request =
        new PortSet.Request(
            SetApi.set(call),
            options.at("to", () -> new SetName(to)),
            options.required("runtime"),
            options.flag("relocate"));
    options.rejectUnknownKeys();
    call.accepted(tasks.port(request, call.who()));
  }
}
