package dev.jarferry.app.transfer;

import static java.util.Objects.requireNonNull;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.verdicts.Verdicts;
import dev.jarferry.assembly.FatJar;
import dev.jarferry.bundle.BundleFolder;
import dev.jarferry.bundle.BundleWriter;
import dev.jarferry.bundle.Cargo;
import dev.jarferry.bundle.Manifest;
import dev.jarferry.bundle.PartSize;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetName;
import dev.jarferry.model.Verdict;
import dev.jarferry.model.evidence.Assessment;
import dev.jarferry.model.evidence.Dossier;
import dev.jarferry.model.evidence.EvidenceKind;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.signing.Keyring;
import dev.jarferry.store.Locks;
import dev.jarferry.store.Staging;
import dev.jarferry.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes a signed bundle of a set's current revision. */
public final class ExportSet {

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
    requireCurrent(lock);
    Optional<Assessment> verdict = new Verdicts(mirror).of(lock);
    requireExportable(lock, verdict.map(Assessment::report).orElse(null), request);
    verdict
        .filter(Verdicts::isOutdated)
        .ifPresent(old -> progress.warn(Verdicts.outdated(lock.set())));
    Dossier stored = store.evidence().all(lock);
    Dossier evidence =
        verdict
            .filter(found -> !Verdicts.isOutdated(found))
            .map(found -> stored.with(EvidenceKind.VERDICT, found))
            .orElse(stored);
    Lock base = request.since() == null ? null : base(lock, request.since());
    try (Staging staging = store.stage()) {
      Cargo.Fat fat = request.fat() ? merge(lock, staging, progress) : null;
      BundleWriter writer =
          new BundleWriter(
              new Cargo(
                  lock,
                  base,
                  request.jarsOnly(),
                  fat,
                  evidence,
                  request.jarsOnly() ? null : fingerprint(lock, base)),
              store,
              new Keyring(store).signingKey());
      Manifest manifest = writer.manifest();
      List<Path> parts = writer.write(target(request, manifest), request.split(), progress);
      BundleSummary summary = BundleSummary.of(manifest, evidence, manifest.keyId());
      summary.warnOfVerdict(progress);
      long size = parts.stream().mapToLong(part -> part.toFile().length()).sum();
      return new Result(parts.get(0), parts, size, summary);
    }
  }

  private void requireCurrent(Lock lock) {
    mirror
        .standing(lock.set())
        .notice()
        .ifPresent(
            behind -> {
              throw new Failure(
                  Failure.Code.CONFLICT, behind.message(), requireNonNull(behind.remedy()));
            });
    Locks locks = mirror.store().locks();
    if (!locks.isInForm(lock)) {
      throw new Failure(
          Failure.Code.UNVERIFIED,
          locks.file(lock.set(), lock.revision())
              + " was rewritten, so the other side would not recognise it",
          Operation.REPAIR);
    }
  }

  /** A base that was stored without evidence crossed without its fingerprint. */
  private @Nullable Path fingerprint(Lock lock, @Nullable Lock base) {
    Store store = mirror.store();
    if (base != null
        && Objects.equals(base.assembly().runtime(), lock.assembly().runtime())
        && store.evidence().find(base, EvidenceKind.ORIGINS).isPresent()) {
      return null;
    }
    Optional<Path> file = new Runtimes(store.folder()).of(lock);
    if (file.isPresent()) {
      try (Fingerprint fingerprint = Fingerprint.open(file.get())) {
        fingerprint.verify();
      }
    }
    return file.orElse(null);
  }

  private static void requireExportable(Lock lock, @Nullable CheckReport check, Request request) {
    if (lock.jars().isEmpty() && (request.jarsOnly() || request.fat())) {
      throw Failure.invalid(
          "set \"" + lock.set() + "\" has no flat list of jars",
          "export it without ",
          Operation.EXPORT_JARS_ONLY,
          " and ",
          Operation.EXPORT_FAT,
          ", and import it on the other side");
    }
    if (check != null && check.verdict() == Verdict.BREAKS && !request.force()) {
      Failure refusal =
          new Failure(
              Failure.Code.BREAKS,
              "set \"" + lock.set() + "\" breaks on " + check.runtime(),
              "see the remedies with ",
              Operation.CHECK.on(lock.set()),
              ", or export it as it is with ",
              Operation.EXPORT_FORCED);
      for (CheckReport.Finding finding : check.findings()) {
        if (finding.verdict() == Verdict.BREAKS && finding.accepted() == null) {
          refusal = refusal.with("because", finding.summary());
        }
      }
      throw refusal;
    }
  }

  private Lock base(Lock lock, int since) {
    if (since > lock.revision()) {
      throw Failure.invalid(
          "set \"%s\" is at revision %d, so nothing has changed since %d"
              .formatted(lock.set(), lock.revision(), since),
          "give ",
          Operation.EXPORT_SINCE,
          " the earlier revision that the other side has");
    }
    return mirror.store().locks().require(lock.set(), since);
  }

  private static Cargo.Fat merge(Lock lock, Staging staging, Progress progress) {
    FatJar fat = FatJar.of(lock, staging, progress);
    return new Cargo.Fat(
        new Manifest.FlatJar(fat.name(), fat.file().toFile().length(), fat.sha256()), fat.file());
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
