package dev.jarferry.jobs;

import static dev.jarferry.io.Plural.count;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jarferry.app.runtimes.RuntimeSummary;
import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.app.together.UseTogether;
import dev.jarferry.app.transfer.BundleSummary;
import dev.jarferry.app.transfer.ExportSet;
import dev.jarferry.app.transfer.ImportBundle;
import dev.jarferry.app.transfer.ReceiveBundle;
import dev.jarferry.app.verdicts.CheckSet;
import dev.jarferry.app.versions.Choice;
import dev.jarferry.app.versions.ListOutdated;
import dev.jarferry.app.versions.ListVersions;
import dev.jarferry.app.versions.Picked;
import dev.jarferry.io.Json;
import dev.jarferry.io.Sizes;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Notice;
import dev.jarferry.model.SetName;
import dev.jarferry.model.evidence.Assessment;
import dev.jarferry.store.MavenMetadata;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a job's result means to the person who waited for it. It is stored with the job, so it reads
 * the same after a restart.
 *
 * @param sets those that the job changed or exported
 * @param details lines that can stay folded
 * @param files the names of the bundle's files
 * @param check a check's verdict
 * @param newer for each package of a set, its newer releases
 */
public record Outcome(
    String summary,
    List<SetName> sets,
    List<Notice> warnings,
    List<String> details,
    List<String> files,
    @Nullable Assessment check,
    List<Newer> newer) {
  /**
   * One package of a set.
   *
   * @param newest its newest stable release
   * @param best the newest that runs with the set
   */
  public record Newer(
      Coordinate current,
      @Nullable String newest,
      @Nullable Coordinate best,
      List<String> reasons) {}

  static Outcome of(Object result) {
    if (result instanceof SyncSet.Result synced) {
      return ofSync(synced, List.of());
    }
    if (result instanceof Picked picked) {
      return ofSync(picked.synced(), picked.picks());
    }
    if (result instanceof ExportSet.Result export) {
      return ofExport(export);
    }
    if (result instanceof ReceiveBundle.Result imported) {
      return ofImport(imported);
    }
    if (result instanceof CheckSet.Result checked) {
      return ofCheck(checked.assessment());
    }
    if (result instanceof UseTogether.Result together && together.report() != null) {
      return ofCheck(Assessment.ofLock(together.report()));
    }
    if (result instanceof ListOutdated.Result outdated) {
      return ofOutdated(outdated);
    }
    if (result instanceof ListVersions.Result versions) {
      Choice choice = versions.choice();
      return saying(
          count(versions.versions().size(), "release")
              + (choice == null
                  ? "."
                  : choice.best() == null
                      ? "; " + choice.lack() + "."
                      : "; the newest that runs is " + choice.best() + "."),
          versions.versions());
    }
    if (result instanceof RuntimeSummary runtime) {
      return saying(
          "The runtime %s is stored, with %s."
              .formatted(runtime.name(), count(runtime.jars(), "jar")),
          List.of(runtime.exactness()));
    }
    return saying("It is done.", List.of());
  }

  /** Version 0.1.0 stored only a result's JSON, of which a check's verdict must not be lost. */
  static Outcome ofReleased(Job job) {
    if (job.kind() != Job.Kind.CHECK) {
      return saying("It is done.", List.of());
    }
    return ofCheck(
        Assessment.ofLock(
            Json.convert(
                Json.tree(Json.bytes(requireNonNull(job.result())), job.id()),
                CheckReport.class,
                "job " + job.id())));
  }

  private static Outcome saying(String summary, List<String> details) {
    return new Outcome(summary, List.of(), List.of(), details, List.of(), null, List.of());
  }

  private static Outcome ofCheck(Assessment check) {
    return new Outcome("", List.of(), List.of(), List.of(), List.of(), check, List.of());
  }

  private static Outcome ofSync(SyncSet.Result sync, List<Choice> picks) {
    String summary =
        sync.changed()
            ? "Revision %s is synced, with %s."
                .formatted(sync.revision(), count(sync.fetched(), "new file"))
            : "Nothing changed: revision " + sync.revision() + " is current.";
    return new Outcome(
        summary + picks.stream().map(pick -> " Picked " + pick.best() + ".").collect(joining()),
        List.of(sync.set()),
        sync.skipped().stream()
            .map(
                left ->
                    Notice.of("not added: " + left.failure().getMessage(), left.failure().remedy()))
            .toList(),
        picks.stream()
            .flatMap(
                pick ->
                    Stream.concat(
                        pick.reasons().stream()
                            .map(
                                reason -> "Passed over " + pick.module().artifact() + " " + reason),
                        pick.notes().stream()))
            .toList(),
        List.of(),
        null,
        List.of());
  }

  private static Outcome ofExport(ExportSet.Result export) {
    List<String> files =
        export.parts().stream().map(part -> part.getFileName().toString()).toList();
    return new Outcome(
        "The bundle is ready: %s%s."
            .formatted(
                Sizes.format(export.size()),
                files.size() > 1 ? " in " + count(files.size(), "part") : ""),
        export.bundle().sets().stream().map(BundleSummary::set).toList(),
        List.of(),
        List.of(),
        files,
        null,
        List.of());
  }

  private static Outcome ofImport(ReceiveBundle.Result done) {
    List<ImportBundle.Result> sets = done.imported().sets();
    String summary =
        "%s imported, with %s.%s"
            .formatted(
                sets.size() == 1
                    ? "Revision " + sets.get(0).bundle().revision() + " is"
                    : sets.size() + " sets are",
                count(sets.stream().mapToInt(set -> set.added().size()).sum(), "new file"),
                done.installed() == null ? "" : " The jars are installed.");
    return new Outcome(
        summary,
        sets.stream().map(set -> set.bundle().set()).toList(),
        List.of(),
        List.of(),
        List.of(),
        null,
        List.of());
  }

  private static Outcome ofOutdated(ListOutdated.Result result) {
    List<ListOutdated.Row> rows =
        result.sets().stream().flatMap(report -> report.packages().stream()).toList();
    List<Notice> problems =
        Stream.concat(
                result.sets().stream().map(ListOutdated.Report::problem),
                rows.stream().map(ListOutdated.Row::problem))
            .flatMap(Stream::ofNullable)
            .map(Notice::of)
            .toList();
    List<Newer> newer =
        rows.stream()
            .filter(
                row ->
                    row.problem() == null
                        && row.newest() != null
                        && MavenMetadata.VERSION_ORDER.compare(
                                row.newest(), row.current().version())
                            > 0)
            .map(
                row ->
                    new Newer(
                        row.current(),
                        row.newest(),
                        row.choice() == null ? null : row.choice().best(),
                        row.choice() == null ? List.of() : row.choice().reasons()))
            .toList();
    return new Outcome(
        newer.isEmpty()
            ? problems.isEmpty()
                ? "Every library is at its newest stable release."
                : "Not every library could be looked up."
            : "There is a newer release of "
                + newer.stream()
                    .map(one -> one.current().artifact())
                    .distinct()
                    .collect(joining(", "))
                + ".",
        result.sets().stream().map(ListOutdated.Report::set).toList(),
        problems,
        List.of(),
        List.of(),
        null,
        newer);
  }
}
