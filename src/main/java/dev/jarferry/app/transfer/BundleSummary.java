package dev.jarferry.app.transfer;

import dev.jarferry.bundle.BundleReader;
import dev.jarferry.bundle.Manifest;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetName;
import dev.jarferry.model.Verdict;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a bundle is, for people and scripts.
 *
 * @param keyId the key whose signature it bears
 * @param since for a delta, the revision that it needs
 * @param runtime what the set was checked against, and {@code verdict} with what result
 * @param jars the flat list
 * @param files the number of repository files in the revision, and {@code bytes} their size
 */
public record BundleSummary(
    SetName set,
    int revision,
    Digest lockDigest,
    String keyId,
    boolean jarsOnly,
    boolean fat,
    @Nullable Integer since,
    @Nullable String runtime,
    @Nullable Verdict verdict,
    List<Coordinate> packages,
    List<String> jars,
    int files,
    long bytes) {

  static BundleSummary of(BundleReader reader) {
    return of(reader.manifest(), reader.signer().id());
  }

  static BundleSummary of(Manifest manifest, String keyId) {
    Lock lock = manifest.lock();
    CheckReport check = lock.assembly().check();
    return new BundleSummary(
        lock.set(),
        lock.revision(),
        manifest.lockDigest(),
        keyId,
        manifest.jarsOnly(),
        manifest.fat(),
        manifest.base() == null ? null : manifest.base().revision(),
        check == null ? null : check.runtime(),
        manifest.verdict(),
        lock.definition().packages(),
        manifest.jarNames(),
        lock.files().size(),
        lock.size());
  }

  /** Repeats on the closed side what the check found, unless all is well. */
  void warnOfVerdict(Progress progress) {
    if (verdict == Verdict.BREAKS) {
      progress.warn("set \"" + set + "\" breaks on " + runtime + ", and was exported all the same");
    } else if (verdict == Verdict.REPLACED) {
      progress.warn(
          runtime + " will run its own version of a library that set \"" + set + "\" asks for");
    }
  }
}
