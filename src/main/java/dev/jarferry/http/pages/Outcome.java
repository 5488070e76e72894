package dev.jarferry.http.pages;

import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.app.transfer.BundleSummary;
import dev.jarferry.app.transfer.ExportSet;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.Tasks;
import dev.jarferry.model.SetName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a job did to a set, as the set's page tells it to whoever waited. */
public record Outcome(SetName set, String job, String summary, List<String> warnings) {
  private static final String WARNING = "warning: ";

  /** Empty unless the job changed a set since the daemon started. */
  static Optional<Outcome> of(Job job, List<String> earlierWarnings) {
    List<String> warnings = new ArrayList<>(earlierWarnings);
    job.log().stream()
        .filter(line -> line.startsWith(WARNING))
        .map(line -> line.substring(WARNING.length()))
        .forEach(warnings::add);
    if (job.result() instanceof SyncSet.Result sync) {
      // The page has places of their own for the lock's warnings and for the verdict.
      warnings.removeAll(sync.warnings());
      warnings.removeIf(
          line -> line.startsWith("set \"" + sync.set() + "\" on ") || line.startsWith("import "));
      sync.skipped().forEach(left -> warnings.add("not added: " + left.reason()));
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
      return Optional.of(new Outcome(export.bundle().set(), job.id(), summary, warnings));
    }
    if (job.result() instanceof Tasks.Imported done) {
      BundleSummary bundle = done.imported().bundle();
      String summary =
          "Revision %s is imported, with %s.%s"
              .formatted(
                  bundle.revision(),
                  Words.count(done.imported().added().size(), "new file"),
                  done.installed() == null ? "" : " Its jars are installed.");
      return Optional.of(new Outcome(bundle.set(), job.id(), summary, warnings));
    }
    return Optional.empty();
  }
}
