package dev.jarferry.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.io.Parallel;
import dev.jarferry.io.TextFiles;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Progress;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads every lock and every stored file, and finds what is wrong. It changes nothing. */
public final class Audit {
  private static final int THREADS = 4;

  private final Store store;
  private final Repository repository;
  private final Map<RepoPath, StoredFile> locked = new HashMap<>();
  private final Map<RepoPath, Set<SetName>> users = new HashMap<>();
  private final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
  private final Inventory inventory;

  /** What is wrong with a file. */
  public enum Kind {
    MISSING,
    ALTERED,
    STRAY,
    /** The file is sound, and a checksum file beside it is missing or wrong. */
    CHECKSUM,
    METADATA,
    LOCK,
    /** The mirror's signing key is lost or damaged. */
    KEY
  }

  /**
   * One file that is not as it should be.
   *
   * @param path below the repository; for a lock, below the data folder
   * @param expected what a lock, or the file itself where only its checksums are wrong, says it is
   * @param sets those that need it
   */
  public record Fault(Kind kind, String path, @Nullable StoredFile expected, List<SetName> sets) {}

  /** Hold a {@link Staging} meanwhile, so that nothing is pruned. */
  public Audit(Store store, Progress progress) {
    this.store = store;
    this.repository = store.repository();
    progress.step("checking");
    inventory =
        store.commit(
            () -> {
              readLocks();
              return Inventory.of(store.folder());
            });
    Set<RepoPath> paths = new TreeSet<>(locked.keySet());
    paths.addAll(inventory.artifacts().keySet());
    AtomicLong done = new AtomicLong();
    Parallel.forEach(
        paths,
        THREADS,
        path -> {
          check(path);
          progress.advance(done.incrementAndGet(), paths.size());
        });
    Set<ModuleId> modules =
        paths.stream()
            .flatMap(path -> path.coordinate().stream())
            .map(Coordinate::module)
            .collect(toSet());
    store.change(() -> checkMetadata(modules));
    findStrays(modules);
  }

  public List<Fault> faults() {
    return faults.stream().sorted(comparing(Fault::path)).toList();
  }

  public Inventory inventory() {
    return inventory;
  }

  private void readLocks() {
    for (SetName set : store.locks().names()) {
      for (int revision : store.locks().revisions(set)) {
        try {
          for (StoredFile file : store.locks().require(set, revision).files()) {
            locked.put(file.path(), file);
            users.computeIfAbsent(file.path(), path -> new TreeSet<>()).add(set);
          }
        } catch (Failure failure) {
          if (failure.code() != Failure.Code.INVALID_INPUT) {
            throw failure;
          }
          Path file = store.folder().root().relativize(store.locks().file(set, revision));
          faults.add(new Fault(Kind.LOCK, file.toString(), null, List.of(set)));
        }
      }
    }
  }

  private void check(RepoPath path) {
    StoredFile expected = locked.get(path);
    if (!repository.has(path)) {
      report(expected != null ? Kind.MISSING : Kind.STRAY, path, expected);
      return;
    }
    StoredFile found = repository.measure(path);
    long agreeing = agreeingChecksums(found);
    if (expected != null ? !expected.equals(found) : agreeing == 0) {
      // jarferry never stores a file without its checksum files, so one without is not its own.
      boolean ours = expected != null || repository.has(path.checksum("sha256"));
      report(ours ? Kind.ALTERED : Kind.STRAY, path, expected);
    } else if (expected == null && !isOurs(path)) {
      report(Kind.STRAY, path, null);
    } else if (agreeing < Repository.CHECKSUMS.size()) {
      report(Kind.CHECKSUM, path, found);
    }
  }

  /** Whether an unlocked file is as a deploy, a pull or a removed set leaves it. */
  private boolean isOurs(RepoPath path) {
    RepoPath pom = path.coordinate().orElseThrow().pom();
    return repository.has(path.checksum("sha256"))
        && (repository.has(pom) || locked.containsKey(pom));
  }

  private long agreeingChecksums(StoredFile file) {
    return Stream.of(
            holds(file.path().checksum("sha1"), file.sha1()),
            holds(file.path().checksum("sha256"), file.sha256().hex()))
        .filter(agrees -> agrees)
        .count();
  }

  private boolean holds(RepoPath path, String text) {
    return start(path, text.length() + 1).equals(text);
  }

  private String start(RepoPath path, int limit) {
    try (InputStream in = Files.newInputStream(repository.locate(path))) {
      return new String(in.readNBytes(limit), UTF_8);
    } catch (IOException absent) {
      return "";
    }
  }

  private void checkMetadata(Set<ModuleId> modules) {
    // Repairing these rewrites their metadata, so there is no need to name that as well.
    Set<ModuleId> damaged =
        faults.stream()
            .filter(fault -> fault.expected() != null && fault.kind() != Kind.CHECKSUM)
            .flatMap(fault -> new RepoPath(fault.path()).coordinate().stream())
            .map(Coordinate::module)
            .collect(toSet());
    for (ModuleId module : modules) {
      if (!damaged.contains(module) && !isMetadataSound(module)) {
        report(Kind.METADATA, module.metadata(), null);
      }
    }
  }

  /** It must list the locked versions, and may list others that resolve. */
  private boolean isMetadataSound(ModuleId module) {
    List<String> resolvable = repository.versions(module);
    String text = start(module.metadata(), TextFiles.MAX_BYTES);
    List<String> listed =
        resolvable.stream()
            .filter(
                version ->
                    isLocked(module.at(version))
                        || text.contains(">" + version.replace("&", "&amp;") + "</version>"))
            .toList();
    return listed.isEmpty()
        ? !repository.has(module.metadata())
        : text.equals(new String(MavenMetadata.render(module, listed), UTF_8))
            && agreeingChecksums(repository.measure(module.metadata()))
                == Repository.CHECKSUMS.size();
  }

  private boolean isLocked(Coordinate version) {
    return locked.containsKey(version.jar())
        || (locked.containsKey(version.pom()) && !repository.has(version.jar()));
  }

  /** A checksum file without its file is no fault: a killed writer leaves those. */
  private void findStrays(Set<ModuleId> modules) {
    Set<String> known = new HashSet<>();
    inventory.artifacts().keySet().forEach(path -> known.add(path.value()));
    modules.forEach(module -> known.add(module.metadata().value()));
    for (String name : inventory.sizes().keySet()) {
      if (!known.contains(name)
          && Repository.CHECKSUMS.stream().noneMatch(extension -> name.endsWith("." + extension))) {
        faults.add(new Fault(Kind.STRAY, name, null, List.of()));
      }
    }
  }

  private void report(Kind kind, RepoPath path, @Nullable StoredFile expected) {
    faults.add(
        new Fault(kind, path.value(), expected, List.copyOf(users.getOrDefault(path, Set.of()))));
  }
}
