package dev.jarferry.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.jarferry.bundle.Manifest.FlatJar;
import dev.jarferry.io.Digests;
import dev.jarferry.io.Json;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Lock;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.StoredFile;
import dev.jarferry.model.evidence.Dossier;
import dev.jarferry.model.evidence.EvidenceKind;
import dev.jarferry.store.Locks;
import dev.jarferry.store.MavenMetadata;
import dev.jarferry.store.Repository;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to put into a bundle.
 *
 * @param base for a delta, the revision that the other side has
 * @param fat a jar to carry in place of the flat list
 * @param fingerprint the file of the runtime's fingerprint, if that is to travel
 */
public record Cargo(
    Lock lock,
    @Nullable Lock base,
    boolean jarsOnly,
    @Nullable Fat fat,
    Dossier evidence,
    @Nullable Path fingerprint) {
  /** A merged jar, and where it lies. */
  public record Fat(FlatJar jar, Path location) {}

  Manifest manifest(String keyId, Locks locks) {
    return new Manifest(
        Manifest.FORMAT,
        lock.set(),
        lock.revision(),
        keyId,
        locks.digest(lock),
        evidence
            .find(EvidenceKind.VERDICT)
            .map(found -> found.report().verdict())
            .or(lock::verdict)
            .orElse(null),
        jarsOnly,
        fat != null,
        base == null ? null : new Manifest.Base(base.revision(), locks.digest(base)),
        fat != null ? List.of(fat.jar()) : FlatJar.of(lock),
        lock);
  }

  /** All that {@code SHA256SUMS} lists, in the bundle's order. */
  List<Entry> entries(Manifest manifest, Repository repository) {
    List<Entry.Copy> jars = jars(repository);
    List<Entry> entries = new ArrayList<>();
    entries.add(new Entry.Document(Layout.MANIFEST, Json.bytes(manifest)));
    entries.add(new Entry.Document("syntasa.properties", Instructions.properties(manifest)));
    entries.add(new Entry.Document("README.txt", Instructions.readme(manifest)));
    entries.add(new Entry.Document("sbom.cdx.json", new Sbom(manifest, repository).render()));
    entries.addAll(EvidenceEntries.of(evidence, manifest.lockDigest()));
    if (fingerprint != null) {
      entries.addAll(EvidenceEntries.ofFingerprint(fingerprint));
    }
    entries.addAll(jars);
    if (!jarsOnly) {
      List<StoredFile> files = newFiles();
      entries.addAll(repositoryFiles(files, jars, repository));
      entries.addAll(metadata(files, repository));
    }
    return entries;
  }

  private List<Entry.Copy> jars(Repository repository) {
    if (fat != null) {
      return List.of(copy(fat.jar(), fat.location()));
    }
    Set<FlatJar> installed = Set.copyOf(base == null ? List.of() : FlatJar.of(base));
    List<FlatJar> flatList = FlatJar.of(lock);
    return IntStream.range(0, flatList.size())
        .filter(index -> !installed.contains(flatList.get(index)))
        .mapToObj(
            index -> copy(flatList.get(index), repository.locate(lock.jars().get(index).path())))
        .toList();
  }

  private static Entry.Copy copy(FlatJar jar, Path source) {
    return new Entry.Copy(Layout.JARS + jar.file(), source, jar.size(), jar.sha256());
  }

  private List<StoredFile> newFiles() {
    Set<StoredFile> known = Set.copyOf(base == null ? List.of() : base.files());
    return lock.files().stream().filter(file -> !known.contains(file)).toList();
  }

  private static List<Entry> repositoryFiles(
      List<StoredFile> files, List<Entry.Copy> jars, Repository repository) {
    Map<Path, String> carried = new HashMap<>();
    jars.forEach(jar -> carried.put(jar.source(), jar.name()));
    List<Entry> entries = new ArrayList<>();
    for (StoredFile file : files) {
      String name = Layout.REPOSITORY + file.path();
      Path source = repository.locate(file.path());
      String flatName = carried.get(source);
      entries.add(
          flatName != null
              ? new Entry.Link(name, flatName, file.sha256())
              : new Entry.Copy(name, source, file.size(), file.sha256()));
      entries.add(new Entry.Document(name + ".sha1", file.sha1().getBytes(UTF_8)));
    }
    return entries;
  }

  /** What lets a plain web server answer for the modules of {@code files}, from the lock alone. */
  private List<Entry> metadata(List<StoredFile> files, Repository repository) {
    Map<RepoPath, StoredFile> locked = lock.filesByPath();
    Function<RepoPath, Optional<Path>> find =
        path -> Optional.of(path).filter(locked::containsKey).map(repository::locate);
    Map<ModuleId, List<Coordinate>> versions =
        versionsOf(lock.files()).collect(groupingBy(Coordinate::module));
    List<Entry> entries = new ArrayList<>();
    for (ModuleId module : versionsOf(files).map(Coordinate::module).distinct().toList()) {
      List<String> listed = MavenMetadata.resolvable(requireNonNull(versions.get(module)), find);
      if (!listed.isEmpty()) {
        String name = Layout.REPOSITORY + module.metadata();
        byte[] content = MavenMetadata.render(module, listed);
        entries.add(new Entry.Document(name, content));
        entries.add(
            new Entry.Document(name + ".sha1", Digests.hex("SHA-1", content).getBytes(UTF_8)));
      }
    }
    return entries;
  }

  private static Stream<Coordinate> versionsOf(List<StoredFile> files) {
    return files.stream().flatMap(file -> file.path().coordinate().stream());
  }
}
