package dev.jarferry.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.sets.ReplaceSet;
import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.app.together.UseTogether;
import dev.jarferry.app.transfer.ExportSet;
import dev.jarferry.app.transfer.OtherSide;
import dev.jarferry.app.verdicts.CheckSet;
import dev.jarferry.app.views.ListSets;
import dev.jarferry.app.views.ShowSet;
import dev.jarferry.app.views.SparkConf;
import dev.jarferry.bundle.PartSize;
import dev.jarferry.io.Fields;
import dev.jarferry.io.Json;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Role;
import dev.jarferry.model.SetName;
import io.undertow.util.StatusCodes;
import java.util.List;

/** The API's routes for sets. */
final class SetApi {
  private static final String SET = "/api/v1/sets/{name}";
  private static final String BODY = "the request's body";

  private final Services services;
  private final Mirror mirror;

  SetApi(Services services) {
    this.services = services;
    this.mirror = services.mirror();
  }

  List<Route> routes() {
    return List.of(
        Route.get("/api/v1/sets", call -> call.json(StatusCodes.OK, new ListSets(mirror).run())),
        Route.get(SET, this::show),
        Route.of("PUT", SET, Role.WRITE, this::replace),
        Route.of(
            "DELETE",
            SET,
            Role.WRITE,
            call -> call.json(StatusCodes.OK, services.removeSet(set(call), call.who()))),
        Route.get(
            SET + "/spark-conf",
            call ->
                call.json(
                    StatusCodes.OK,
                    new SparkConf(mirror).run(new SparkConf.Request(set(call), call.baseUrl())))),
        Route.of("POST", SET + "/sync", Role.WRITE, this::sync),
        Route.of(
            "POST",
            SET + "/export",
            Role.WRITE,
            call -> export(call, options(call), List.of(set(call)))),
        Route.of("POST", "/api/v1/checks", Role.WRITE, this::checkSeveral),
        Route.of("POST", "/api/v1/exports", Role.WRITE, this::exportSeveral),
        Route.of("POST", SET + "/check", Role.WRITE, this::check));
  }

  private void show(Call call) {
    SetName set = set(call);
    ListSets.Summary summary = new ListSets(mirror).summarize(set);
    boolean onlyAFile = summary.revision() == 0 && new ListSets(mirror).names().contains(set);
    call.json(StatusCodes.OK, onlyAFile ? summary : new ShowSet(mirror).run(set));
  }

  private void replace(Call call) {
    ReplaceSet.Request request =
        new ReplaceSet(mirror).read(set(call), Fields.of(Json.tree(call.body(), BODY), BODY));
    call.accepted(services.tasks().replace(request, call.who()));
  }

  private void sync(Call call) {
    Fields options = options(call);
    SyncSet.Request request = new SyncSet.Request(set(call), options.flag("update"));
    options.rejectUnknownKeys();
    call.accepted(services.tasks().sync(request, call.who()));
  }

  private void exportSeveral(Call call) {
    Fields options = options(call);
    List<SetName> sets = options.list("sets", SetName::new);
    if (options.flag("all") != sets.isEmpty()) {
      throw options.wrong(
          "sets", "say what to export", "name one or more sets, or send \"all\": true and no name");
    }
    export(call, options, sets);
  }

  private void export(Call call, Fields options, List<SetName> sets) {
    int revision = options.number("since", 1, Integer.MAX_VALUE, 0);
    OtherSide since =
        options
            .object("other_side")
            .<OtherSide>map(list -> OtherSide.Listed.read(list, "other_side"))
            .orElseGet(
                () -> revision == 0 ? new OtherSide.Unknown() : new OtherSide.Revision(revision));
    ExportSet.Request request =
        new ExportSet.Request(
            sets,
            null,
            options.flag("jars_only"),
            options.flag("fat"),
            since,
            options.string("split", PartSize::parse).orElse(null),
            options.flag("force"),
            options.flag("advisories"));
    options.rejectUnknownKeys();
    call.accepted(services.tasks().export(request, call.who()));
  }

  private void check(Call call) {
    Fields options = options(call);
    CheckSet.Request request =
        new CheckSet.Request(set(call), options.string("runtime").orElse(null));
    options.rejectUnknownKeys();
    call.accepted(services.tasks().check(request, call.who()));
  }

  private void checkSeveral(Call call) {
    Fields options = options(call);
    List<SetName> sets = options.list("sets", SetName::new);
    if (sets.isEmpty()) {
      throw options.wrong("sets", "it is missing", "name the sets that share a class path");
    }
    UseTogether.Request request =
        new UseTogether.Request(
            sets, options.string("runtime").orElse(null), call.baseUrl(), false);
    options.rejectUnknownKeys();
    call.accepted(services.tasks().check(request, call.who()));
  }

  static Fields options(Call call) {
    return Fields.of(
        Json.tree(call.body().length == 0 ? "{}".getBytes(UTF_8) : call.body(), BODY), BODY);
  }

  static SetName set(Call call) {
    return new SetName(call.param("name"));
  }
}
