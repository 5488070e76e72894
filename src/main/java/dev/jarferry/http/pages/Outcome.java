package dev.jarferry.http.pages;

import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.app.transfer.BundleSummary;
import dev.jarferry.app.transfer.ExportSet;
import dev.jarferry.app.transfer.ImportBundle;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.Tasks;
import dev.jarferry.model.Notice;
import dev.jarferry.model.SetName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a job did to a set, as the set's page tells it to whoever waited. */
public record Outcome(SetName set, String job, String summary, List<Notice> warnings) {

  /** Empty unless the job changed a set since the daemon started. */
  static Optional<Outcome> of(Job job, List<Notice> earlierWarnings) {
    List<Notice> warnings = new ArrayList<>(earlierWarnings);
    // The page has places of their own for the lock's warnings and for the verdict.
    job.notices().stream()
        .filter(notice -> notice.topic() == Notice.Topic.GENERAL)
        .forEach(warnings::add);
    if (job.result() instanceof SyncSet.Result sync) {
      sync.skipped()
          .forEach(
              left ->
                  warnings.add(
                      Notice.of(
                          "not added: " + left.failure().getMessage(), left.failure().remedy())));
      String summary =
          sync.changed()
              ? "Revision %s is synced, with %s."
                  .formatted(sync.revision(), Words.count(sync.fetched(), "new file"))
              : "Nothing changed: revision " + sync.revision() + " is current.";
      return Optional.of(new Outcome(sync.set(), job.id(), summary, warnings));
    }
    if (job.result() instanceof ExportSet.Result export) {
      String summary =
          "The bundle is ready: %s%s."
              .formatted(
                  export.file().getFileName(),
                  export.parts().size() > 1
                      ? " and " + Words.count(export.parts().size() - 1, "more part")
                      : "");
      return Optional.of(
          new Outcome(export.bundle().sets().get(0).set(), job.id(), summary, warnings));
    }
    if (job.result() instanceof Tasks.Imported done) {
      List<ImportBundle.Result> sets = done.imported().sets();
      BundleSummary bundle = sets.get(0).bundle();
      String summary =
          "%s imported, with %s.%s"
              .formatted(
                  sets.size() == 1
                      ? "Revision " + bundle.revision() + " is"
                      : "This and " + Words.count(sets.size() - 1, "other set") + " are",
                  Words.count(sets.stream().mapToInt(set -> set.added().size()).sum(), "new file"),
                  done.installed() == null
                      ? ""
                      : sets.size() == 1
                          ? " Its jars are installed."
                          : " Their jars are installed.");
      return Optional.of(new Outcome(bundle.set(), job.id(), summary, warnings));
    }
    return Optional.empty();
  }
}
