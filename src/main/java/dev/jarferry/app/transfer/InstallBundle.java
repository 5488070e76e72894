package dev.jarferry.app.transfer;

import static java.util.stream.Collectors.toMap;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.PerSet;
import dev.jarferry.app.audit.PolicyGate;
import dev.jarferry.bundle.BundleReader;
import dev.jarferry.bundle.Manifest;
import dev.jarferry.bundle.Manifest.FlatJar;
import dev.jarferry.io.Digests;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetName;
import dev.jarferry.model.Syntasa;
import dev.jarferry.signing.Keyring;
import dev.jarferry.signing.VerifyingKey;
import dev.jarferry.store.ClusterFolder;
import dev.jarferry.store.Installed;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts a bundle's flat lists into the folder from which a cluster loads jars. */
public final class InstallBundle {
  private final Mirror mirror;

  /**
   * What to install, and where.
   *
   * @param sets those of the bundle to install; with none, all that have a flat list
   * @param key a public key to trust in place of the mirror's keys
   * @param removeOld whether to remove the jars that only the set's earlier revisions needed
   * @param takeOver whether every other revision of the set counts as an earlier one
   */
  public record Request(
      Path bundle,
      List<SetName> sets,
      Path folder,
      @Nullable Path key,
      boolean removeOld,
      boolean takeOver) {}

  /**
   * What changed in the folder for one set.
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
  public PerSet<Result> install(Request request, Progress progress) {
    VerifyingKey signer;
    try (BundleReader reader =
        BundleReader.open(request.bundle(), new Keyring(mirror.store()).trustedOr(request.key()))) {
      reader.verify(progress);
      new PolicyGate(mirror, progress).admitArrival(reader, chosen(reader, request), true);
      lacking(reader, request);
      signer = reader.signer();
    }
    try (ClusterFolder cluster = new ClusterFolder(request.folder(), progress);
        BundleReader reader = BundleReader.open(request.bundle(), List.of(signer))) {
      Lacking lacking = lacking(reader, request);
      Map<String, Path> staged =
          new LinkedHashMap<>(reader.extract(lacking.carried(), cluster::scratch, progress));
      lacking
          .stored()
          .forEach((name, file) -> staged.put(name, DurableFiles.copy(file, cluster.scratch())));
      List<Manifest> sets = chosen(reader, request);
      for (Manifest set : sets) {
        cluster.record(
            set.set(),
            installed(set, signer),
            set.jars().stream()
                .filter(jar -> staged.containsKey(jar.file()))
                .collect(toMap(FlatJar::file, FlatJar::sha256)));
      }
      Map<Path, Path> stagedByTarget = new LinkedHashMap<>();
      staged.forEach((name, file) -> stagedByTarget.put(request.folder().resolve(name), file));
      DurableFiles.publish(stagedByTarget);
      Set<String> uncounted = new HashSet<>(staged.keySet());
      List<Result> results = new ArrayList<>();
      for (Manifest set : sets) {
        List<Installed> earlier =
            earlier(cluster, set.set(), installed(set, signer), request, progress);
        List<String> obsolete =
            request.removeOld()
                ? cluster.giveUp(set.set(), earlier)
                : cluster.onlyHeldBy(set.set(), earlier);
        BundleSummary summary = BundleSummary.of(set, reader);
        summary.warnOfVerdict(progress);
        results.add(
            new Result(
                summary,
                request.folder(),
                set.jarNames().stream().filter(uncounted::remove).toList(),
                request.removeOld() ? obsolete : List.of(),
                request.removeOld() ? List.of() : obsolete,
                Syntasa.settings(
                    set.jarNames(),
                    reader.jarsWithPython(set),
                    request.folder().toAbsolutePath().normalize().toString())));
      }
      reader.manifests().stream()
          .filter(set -> set.jars().isEmpty() && request.sets().isEmpty())
          .forEach(
              set ->
                  progress.warn(
                      Notice.of(
                          "set \""
                              + set.set()
                              + "\" has no flat list, so nothing of it is installed",
                          "use ",
                          Operation.IMPORT,
                          " for it")));
      return new PerSet<>(results);
    }
  }

  private static Installed installed(Manifest set, VerifyingKey signer) {
    return new Installed(set.revision(), signer.id(), set.lockDigest(), set.jarNames());
  }

  /** The revisions that {@code arrived} replaces. It warns of each of the others. */
  private static List<Installed> earlier(
      ClusterFolder cluster, SetName set, Installed arrived, Request request, Progress progress) {
    List<Installed> earlier = new ArrayList<>();
    for (Installed other : cluster.installed(set)) {
      if (!request.takeOver() && !arrived.succeeds(other)) {
        progress.warn(aboutRival(set, arrived, other));
      } else if (!other.equals(arrived)) {
        earlier.add(other);
      }
    }
    return earlier;
  }

  private static Notice aboutRival(SetName set, Installed arriving, Installed other) {
    String here = "revision %d of set \"%s\" is installed here".formatted(other.revision(), set);
    String message;
    if (arriving.hasOtherSigner(other)) {
      message =
          "%s from key %s, and this bundle is from key %s: two mirrors use this name, or the key was rotated"
              .formatted(here, other.keyId(), arriving.keyId());
    } else if (other.revision() > arriving.revision()) {
      message =
          "%s, and this bundle has the older revision %d: it is an old bundle, or its mirror was restored from a backup"
              .formatted(here, arriving.revision());
    } else {
      message =
          "%s with the lock %s, and this bundle has the lock %s: its mirror was restored from a backup and used the number again"
              .formatted(
                  here,
                  Objects.requireNonNullElse(other.lockDigest(), "unknown"),
                  arriving.lockDigest());
    }
    return Notice.of(
        message,
        "the other's jars stay; once no job names them, install this bundle with ",
        Operation.OPTION.on("--remove-old --take-over"));
  }

  private static List<Manifest> chosen(BundleReader reader, Request request) {
    List<SetName> held = reader.manifests().stream().map(Manifest::set).toList();
    if (!held.containsAll(request.sets())) {
      throw new Failure(
          Failure.Code.NOT_FOUND,
          "the bundle does not hold all of " + request.sets(),
          "name some of " + held);
    }
    List<Manifest> sets =
        reader.manifests().stream()
            .filter(
                set ->
                    !set.jars().isEmpty()
                        && (request.sets().isEmpty() || request.sets().contains(set.set())))
            .toList();
    if (sets.isEmpty()) {
      throw Failure.invalid(
          "set \""
              + (request.sets().isEmpty() ? held : request.sets()).get(0)
              + "\" has no flat list of jars to install",
          "add the bundle to a mirror with ",
          Operation.IMPORT,
          ", and use spark.jars.packages");
    }
    return sets;
  }

  /**
   * The jars that the folder lacks, by name: those in the bundle, and those that a delta leaves out
   * and this mirror has.
   */
  private record Lacking(Map<String, Digest> carried, Map<String, Path> stored) {}

  /** Fails unless the folder can be made complete. */
  private Lacking lacking(BundleReader reader, Request request) {
    Set<Digest> carried = reader.contents();
    Set<FlatJar> seen = new HashSet<>();
    Lacking lacking = new Lacking(new LinkedHashMap<>(), new LinkedHashMap<>());
    for (Manifest set : chosen(reader, request)) {
      for (FlatJar jar : set.jars().stream().filter(seen::add).toList()) {
        Path target = request.folder().resolve(jar.file());
        if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
          requireSameBytes(target, jar);
        } else if (carried.contains(jar.sha256())) {
          lacking.carried().put(jar.file(), jar.sha256());
        } else {
          lacking
              .stored()
              .put(
                  jar.file(),
                  stored(set, jar).orElseThrow(() -> needsItsBase(set, jar, request.folder())));
        }
      }
    }
    return lacking;
  }

  private Optional<Path> stored(Manifest set, FlatJar wanted) {
    return set.lock().jars().stream()
        .filter(jar -> jar.file().equals(wanted.file()))
        .findAny()
        .flatMap(jar -> mirror.store().repository().find(jar.path()))
        .filter(file -> Digests.sha256(file).equals(wanted.sha256()));
  }

  private static Failure needsItsBase(Manifest set, FlatJar jar, Path folder) {
    String base = set.base() == null ? "an earlier bundle" : "revision " + set.base().revision();
    return new Failure(
            Failure.Code.NOT_FOUND,
            "this bundle is a delta, and needs %s of set \"%s\" in %s"
                .formatted(base, set.set(), folder),
            "install " + base + " first, or export the set without ",
            Operation.EXPORT_SINCE)
        .with("missing", jar.file());
  }

  private static void requireSameBytes(Path target, FlatJar jar) {
    Digest present = Digests.sha256(target);
    if (!present.equals(jar.sha256())) {
      throw new Failure(
              Failure.Code.CONFLICT,
              target + " is already there with other bytes, and a job may be using it",
              "move that file away if no job needs it, or install into another folder with ",
              Operation.OPTION.on("--to"))
          .with("present", "SHA-256 " + present)
          .with("offered", "SHA-256 " + jar.sha256());
    }
  }
}
