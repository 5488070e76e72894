package dev.jarferry.jobs;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.runtimes.AddRuntime;
import dev.jarferry.app.sets.AcceptFinding;
import dev.jarferry.app.sets.AddToSet;
import dev.jarferry.app.sets.ReplaceSet;
import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.app.together.UseTogether;
import dev.jarferry.app.transfer.ExportSet;
import dev.jarferry.app.transfer.ReceiveBundle;
import dev.jarferry.app.transfer.Upload;
import dev.jarferry.app.verdicts.CheckSet;
import dev.jarferry.app.versions.AddNewest;
import dev.jarferry.app.versions.ListOutdated;
import dev.jarferry.app.versions.ListVersions;
import dev.jarferry.app.versions.PortSet;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** Starts use cases as jobs. In each method, {@code who} names the caller for the audit trail. */
public final class Tasks {
  private final Mirror mirror;
  private final JobQueue queue;

  public Tasks(Mirror mirror, JobQueue queue) {
    this.mirror = mirror;
    this.queue = queue;
  }

  public Job sync(SyncSet.Request request, String who) {
    return sync(request, who, job -> {});
  }

  Job sync(SyncSet.Request request, String who, Consumer<Job> whenEnded) {
    return forSet(
        Job.Kind.SYNC,
        request.set(),
        who,
        progress -> new SyncSet(mirror).run(request, progress),
        whenEnded);
  }

  /** Gives a set a definition that came over the network, which may name no new file. */
  public Job replace(ReplaceSet.Request request, String who) {
    requireNoNewFile(request);
    return making(request.set(), who, progress -> new ReplaceSet(mirror).run(request, progress));
  }

  /**
   * As {@link #replace}, with a picked release of each of {@code open}; {@code warnings} are those
   * of reading the form.
   */
  public Job save(
      ReplaceSet.Request request, List<ModuleId> open, List<Notice> warnings, String who) {
    requireNoNewFile(request);
    return making(
        request.set(),
        who,
        progress -> {
          warnings.forEach(progress::warn);
          return new AddNewest(mirror).replace(request, open, progress);
        });
  }

  public Job withdraw(SetName set, String finding, String who) {
    return forSet(
        Job.Kind.SYNC,
        set,
        who,
        progress -> new AcceptFinding(mirror).withdraw(set, finding, progress),
        job -> {});
  }

  /** {@code whenEnded} is for discarding the request's file. */
  public Job addRuntime(AddRuntime.Request request, String who, Consumer<Job> whenEnded) {
    return queue.submit(
        Job.Kind.RUNTIME,
        request.name(),
        who,
        progress -> new AddRuntime(mirror).run(request, progress),
        whenEnded);
  }

  public Job accept(AcceptFinding.Request request, String who) {
    return forSet(
        Job.Kind.SYNC,
        request.set(),
        who,
        progress -> new AcceptFinding(mirror).run(request, progress),
        job -> {});
  }

  /** Creates or extends a set. */
  public Job add(AddToSet.Request request, String who) {
    return making(request.set(), who, progress -> new AddToSet(mirror).run(request, progress));
  }

  /** Creates or extends a set, with a picked release of each library that has no version. */
  public Job add(AddNewest.Request request, String who) {
    return making(
        request.given().set(), who, progress -> new AddNewest(mirror).run(request, progress));
  }

  public Job port(PortSet.Request request, String who) {
    requireSets(List.of(request.from()));
    return making(request.to(), who, progress -> new PortSet(mirror).run(request, progress));
  }

  public Job versions(ListVersions.Request request, String who) {
    return queue.submit(
        Job.Kind.VERSIONS,
        request.module().toString(),
        who,
        progress -> new ListVersions(mirror).run(request, progress),
        job -> {});
  }

  public Job outdated(ListOutdated.Request request, String who) {
    return forSets(
        Job.Kind.VERSIONS,
        request.sets(),
        who,
        progress -> new ListOutdated(mirror).run(request, progress),
        job -> {});
  }

  public Job export(ExportSet.Request request, String who) {
    return export(request, who, job -> {});
  }

  Job export(ExportSet.Request request, String who, Consumer<Job> whenEnded) {
    return forSets(
        Job.Kind.EXPORT,
        request.sets(),
        who,
        progress -> ExportSet.namingEachKind(mirror).export(request, progress),
        whenEnded);
  }

  public Job check(CheckSet.Request request, String who) {
    return forSet(
        Job.Kind.CHECK,
        request.set(),
        who,
        progress -> new CheckSet(mirror).run(request, progress),
        job -> {});
  }

  public Job check(UseTogether.Request request, String who) {
    return forSets(
        Job.Kind.CHECK,
        request.sets(),
        who,
        progress -> new UseTogether(mirror).run(request, progress),
        job -> {});
  }

  /**
   * Keeps an upload in staging until the job that imports it has ended.
   *
   * @throws IOException only if reading {@code upload} fails
   */
  public Job importUpload(InputStream upload, boolean allowOlder, String who) throws IOException {
    queue.requireRoom();
    Upload staging = new Upload(mirror);
    try {
      Path bundle = staging.place();
      try (OutputStream out =
          DurableFiles.create(bundle, "the upload into " + mirror.store().folder().tmp())) {
        if (upload.transferTo(out) == 0) {
          throw Failure.invalid(
              "the request has no body",
              "send the bundle as the body, as with curl -X POST -T BUNDLE");
        }
      }
      return importFile(bundle, "upload", allowOlder, who, job -> staging.close());
    } catch (IOException | RuntimeException e) {
      staging.close();
      throw e;
    }
  }

  /** Imports a bundle that is on this host, and installs its jars if the settings say so. */
  public Job importFile(
      Path bundle, String name, boolean allowOlder, String who, Consumer<Job> whenEnded) {
    return queue.submit(
        Job.Kind.IMPORT,
        name,
        who,
        progress -> new ReceiveBundle(mirror).run(bundle, allowOlder, progress),
        whenEnded);
  }

  /** A sync of a set that need not exist yet. */
  private Job making(SetName set, String who, Function<Progress, Object> work) {
    return queue.submit(Job.Kind.SYNC, set.value(), who, work, job -> {});
  }

  private Job forSet(
      Job.Kind kind,
      SetName set,
      String who,
      Function<Progress, Object> work,
      Consumer<Job> whenEnded) {
    return forSets(kind, List.of(set), who, work, whenEnded);
  }

  private Job forSets(
      Job.Kind kind,
      List<SetName> sets,
      String who,
      Function<Progress, Object> work,
      Consumer<Job> whenEnded) {
    requireSets(sets);
    return queue.submit(
        kind,
        sets.isEmpty() ? "all sets" : sets.stream().map(SetName::value).collect(joining(", ")),
        who,
        work,
        whenEnded);
  }

  private static void requireNoNewFile(ReplaceSet.Request request) {
    if (!request
        .basis()
        .map(SetDefinition::files)
        .orElse(List.of())
        .containsAll(request.definition().files())) {
      throw Failure.invalid(
          "files: a request cannot name files on the mirror's host",
          "publish the jar with mvn deploy and name its coordinate, or use ",
          Operation.ADD_FILE);
    }
  }

  public void requireSets(List<SetName> sets) {
    for (SetName set : sets) {
      if (!mirror.store().setNames().contains(set)) {
        throw new Failure(
            Failure.Code.NOT_FOUND,
            "there is no set \"" + set + "\"",
            "list the sets to see their names");
      }
    }
  }
}
