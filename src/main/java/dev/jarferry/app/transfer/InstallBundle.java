package dev.jarferry.app.transfer;

import static java.util.Objects.requireNonNull;

import dev.jarferry.app.Mirror;
import dev.jarferry.bundle.BundleReader;
import dev.jarferry.bundle.Manifest;
import dev.jarferry.bundle.Manifest.FlatJar;
import dev.jarferry.io.Digests;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Progress;
import dev.jarferry.model.Syntasa;
import dev.jarferry.signing.Keyring;
import dev.jarferry.signing.VerifyingKey;
import dev.jarferry.store.ClusterFolder;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a bundle's flat list into the folder from which a cluster loads jars. */
public final class InstallBundle {
  private final Mirror mirror;

  /**
   * What to install, and where.
   *
   * @param key a public key to trust in place of the mirror's keys
   * @param removeOld whether to remove the jars that only the set's earlier revisions needed
   */
  public record Request(Path bundle, Path folder, @Nullable Path key, boolean removeOld) {}

  /**
   * What changed in the folder.
   *
   * @param added the jars that were not there before
   * @param obsolete jars of earlier revisions that were left, although no set uses them
   * @param settings what Syntasa must be given
   */
  public record Result(
      BundleSummary bundle,
      Path folder,
      List<String> added,
      List<String> removed,
      List<String> obsolete,
      Map<String, String> settings) {}

  public InstallBundle(Mirror mirror) {
    this.mirror = mirror;
  }

  /** Reads the bundle twice, so that one that is refused leaves no trace in the folder. */
  public Result install(Request request, Progress progress) {
    VerifyingKey signer;
    try (BundleReader reader =
        BundleReader.open(request.bundle(), new Keyring(mirror.store()).trustedOr(request.key()))) {
      reader.verify(progress);
      lacking(reader, request.folder());
      signer = reader.signer();
    }
    try (ClusterFolder cluster = new ClusterFolder(request.folder());
        BundleReader reader = BundleReader.open(request.bundle(), List.of(signer))) {
      Manifest manifest = reader.manifest();
      Map<String, Digest> arriving = lacking(reader, request.folder());
      Map<String, Path> staged = reader.extract(arriving, cluster::scratch, progress);
      cluster.record(manifest.set(), manifest.revision(), manifest.jarNames(), arriving);
      Map<Path, Path> stagedByTarget = new LinkedHashMap<>();
      staged.forEach((name, file) -> stagedByTarget.put(request.folder().resolve(name), file));
      DurableFiles.publish(stagedByTarget);

      List<String> obsolete = cluster.obsolete(manifest.set());
      if (request.removeOld()) {
        cluster.remove(obsolete);
      }
      BundleSummary summary = BundleSummary.of(reader);
      summary.warnOfVerdict(progress);
      return new Result(
          summary,
          request.folder(),
          List.copyOf(arriving.keySet()),
          request.removeOld() ? obsolete : List.of(),
          request.removeOld() ? List.of() : obsolete,
          Syntasa.settings(manifest.jarNames()));
    }
  }

  /** The jars that the folder lacks. Fails unless the bundle can make it complete. */
  private static Map<String, Digest> lacking(BundleReader reader, Path folder) {
    Manifest manifest = reader.manifest();
    if (manifest.jars().isEmpty()) {
      throw Failure.invalid(
          "set \"" + manifest.set() + "\" has no flat list of jars to install",
          "add the bundle to a mirror with jarferry import, and use spark.jars.packages");
    }
    Set<Digest> carried = reader.contents();
    Map<String, Digest> lacking = new LinkedHashMap<>();
    for (FlatJar jar : manifest.jars()) {
      Path target = folder.resolve(jar.file());
      if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
        requireSameBytes(target, jar);
      } else if (carried.contains(jar.sha256())) {
        lacking.put(jar.file(), jar.sha256());
      } else {
        int base = requireNonNull(manifest.base()).revision();
        throw new Failure(
                Failure.Code.NOT_FOUND,
                "this bundle is a delta, and needs revision %d of set \"%s\" in %s"
                    .formatted(base, manifest.set(), folder),
                "install revision " + base + " first, or export the set without --since")
            .with("missing", jar.file());
      }
    }
    return lacking;
  }

  private static void requireSameBytes(Path target, FlatJar jar) {
    Digest present = Digests.sha256(target);
    if (!present.equals(jar.sha256())) {
      throw new Failure(
              Failure.Code.CONFLICT,
              target + " is already there with other bytes, and a job may be using it",
              "move that file away if no job needs it, or install into another folder with --to")
          .with("present", "SHA-256 " + present)
          .with("offered", "SHA-256 " + jar.sha256());
    }
  }
}
