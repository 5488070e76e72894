package dev.jarferry.app.transfer;

import static java.util.Objects.requireNonNull;

import dev.jarferry.app.Mirror;
import dev.jarferry.assembly.FatJar;
import dev.jarferry.bundle.BundleFolder;
import dev.jarferry.bundle.BundleWriter;
import dev.jarferry.bundle.Cargo;
import dev.jarferry.bundle.Manifest;
import dev.jarferry.bundle.PartSize;
import dev.jarferry.bundle.Sources;
import dev.jarferry.io.Digests;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Progress;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import dev.jarferry.model.Verdict;
import dev.jarferry.signing.Keyring;
import dev.jarferry.store.Staging;
import dev.jarferry.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes a signed bundle of a set's current revision. */
public final class ExportSet {
  private static final int CLASSES_NAMED = 5;

  private final Mirror mirror;

  /**
   * What to export, and how.
   *
   * @param output a file or a folder; null for {@code bundles/}
   * @param since the revision that the other side has, for a delta
   * @param force whether to export a set that breaks on its runtime
   */
  public record Request(
      SetName set,
      @Nullable Path output,
      boolean jarsOnly,
      boolean fat,
      @Nullable Integer since,
      @Nullable PartSize split,
      boolean force) {
    /** The whole bundle, into {@code bundles/}. */
    public static Request whole(SetName set) {
      return new Request(set, null, false, false, null, null, false);
    }
  }

  /**
   * What was written.
   *
   * @param file the bundle, or its first part
   * @param parts every file that was written, and {@code size} their bytes in all
   */
  public record Result(Path file, List<Path> parts, long size, BundleSummary bundle) {}

  public ExportSet(Mirror mirror) {
    this.mirror = mirror;
  }

  public Result export(Request request, Progress progress) {
    Store store = mirror.store();
    Lock lock = mirror.currentLock(request.set());
    requireExportable(lock, request);
    Lock base = request.since() == null ? null : base(lock, request.since());
    try (Staging staging = store.stage()) {
      Cargo.Fat fat = request.fat() ? merge(lock, staging, progress) : null;
      BundleWriter writer =
          new BundleWriter(
              new Cargo(lock, base, request.jarsOnly(), fat),
              store,
              new Keyring(store).signingKey());
      Manifest manifest = writer.manifest();
      List<Path> parts = writer.write(target(request, manifest), request.split(), progress);
      BundleSummary summary = BundleSummary.of(manifest, manifest.keyId());
      summary.warnOfVerdict(progress);
      long size = parts.stream().mapToLong(part -> part.toFile().length()).sum();
      return new Result(parts.get(0), parts, size, summary);
    }
  }

  private static void requireExportable(Lock lock, Request request) {
    if (lock.jars().isEmpty() && (request.jarsOnly() || request.fat())) {
      throw Failure.invalid(
          "set \"" + lock.set() + "\" has no flat list of jars",
          "export it without --jars-only and --fat, and import it on the other side");
    }
    CheckReport check = lock.assembly().check();
    if (check != null && check.verdict() == Verdict.BREAKS && !request.force()) {
      Failure refusal =
          new Failure(
              Failure.Code.BREAKS,
              "set \"" + lock.set() + "\" breaks on " + check.runtime(),
              "see the remedies with jarferry check "
                  + lock.set()
                  + ", or export it as it is with --force");
      for (CheckReport.Finding finding : check.findings()) {
        if (finding.verdict() == Verdict.BREAKS && finding.accepted() == null) {
          refusal = refusal.with("because", finding.summary());
        }
      }
      throw refusal;
    }
  }

  private Lock base(Lock lock, int since) {
    if (since >= lock.revision()) {
      throw Failure.invalid(
          "set \"%s\" is at revision %d, so nothing has changed since %d"
              .formatted(lock.set(), lock.revision(), since),
          "give --since the earlier revision that the other side has");
    }
    return mirror.store().locks().require(lock.set(), since);
  }

  private Cargo.Fat merge(Lock lock, Staging staging, Progress progress) {
    Map<RepoPath, StoredFile> files = lock.filesByPath();
    List<FatJar.Input> inputs = new ArrayList<>();
    for (Jar jar : lock.jars()) {
      Digest locked = requireNonNull(files.get(jar.path())).sha256();
      inputs.add(
          new FatJar.Input(jar.file(), Sources.requireIntact(staging.locate(jar.path()), locked)));
    }
    Path merged = staging.scratch();
    warnOf(FatJar.write(inputs, merged, progress), progress);
    Digest digest = Digests.sha256(merged);
    String name = lock.set() + "-fat-" + digest.abbreviated() + ".jar";
    return new Cargo.Fat(new Manifest.FlatJar(name, merged.toFile().length(), digest), merged);
  }

  /** One warning for each group of jars, which may share thousands of classes. */
  private static void warnOf(List<FatJar.Collision> collisions, Progress progress) {
    Map<String, List<String>> classesByJars = new LinkedHashMap<>();
    for (FatJar.Collision collision : collisions) {
      String jars = collision.winner() + " wins over " + String.join(" and ", collision.losers());
      classesByJars.computeIfAbsent(jars, key -> new ArrayList<>()).add(collision.className());
    }
    classesByJars.forEach(
        (jars, classes) -> {
          int named = Math.min(classes.size(), CLASSES_NAMED);
          progress.warn(
              "classes collide, and "
                  + jars
                  + " as it would in Spark: "
                  + String.join(", ", classes.subList(0, named))
                  + (named < classes.size() ? " and " + (classes.size() - named) + " more" : ""));
        });
  }

  private Path target(Request request, Manifest manifest) {
    Path output = request.output();
    if (output != null && !Files.isDirectory(output)) {
      return output;
    }
    return new BundleFolder(mirror.store())
        .placeFor(manifest, output != null ? output : mirror.store().folder().bundles());
  }
}
