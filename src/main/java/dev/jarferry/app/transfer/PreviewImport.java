package dev.jarferry.app.transfer;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.views.DiffRevisions;
import dev.jarferry.bundle.BundleReader;
import dev.jarferry.model.Progress;
import dev.jarferry.signing.Keyring;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Verifies a bundle, and says all that importing it would change: also what would go. */
public final class PreviewImport {
  private final Mirror mirror;

  /** {@code difference} leads from the revision that is current here to the bundle's. */
  public record Change(ImportBundle.Result result, DiffRevisions.Result difference) {
    public boolean goesBack() {
      return difference.to() < difference.from();
    }
  }

  public PreviewImport(Mirror mirror) {
    this.mirror = mirror;
  }

  /**
   * An older revision is described and not refused, so that going back can be chosen with open
   * eyes.
   */
  public List<Change> run(Path bundle, Progress progress) {
    List<ImportBundle.Result> results =
        new ImportBundle(mirror)
            .preview(new ImportBundle.Request(bundle, null, true), progress)
            .sets();
    try (BundleReader reader = BundleReader.open(bundle, new Keyring(mirror.store()).trusted())) {
      DiffRevisions differences = new DiffRevisions(mirror);
      return IntStream.range(0, results.size())
          .mapToObj(
              index ->
                  new Change(
                      results.get(index),
                      differences.toOffered(reader.manifests().get(index).lock())))
          .toList();
    }
  }
}
