package dev.jarferry.app.upkeep;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import dev.jarferry.signing.Keyring;
import dev.jarferry.store.Audit;
import dev.jarferry.store.Audit.Fault;
import dev.jarferry.store.Audit.Kind;
import dev.jarferry.store.Inventory;
import dev.jarferry.store.RepositoryEditor;
import dev.jarferry.store.Staging;
import dev.jarferry.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks every stored file against the locks, and repairs what it can if asked to. */
public final class CheckStore {
  private final Mirror mirror;
  private final Store store;

  /**
   * Whether to repair, and from what.
   *
   * @param bundles to look in before {@code bundles/} and the upstreams
   * @param key a public key to trust for them in place of the mirror's keys
   */
  public record Request(boolean repair, List<Path> bundles, @Nullable Path key) {}

  /**
   * A file that is not as it should be.
   *
   * @param path below the data folder
   * @param sets those that need it
   */
  public record Problem(Kind kind, String path, List<SetName> sets, String repair) {}

  /** How many files the repository has, what was put right, and what is still wrong. */
  public record Result(int files, List<Problem> repaired, List<Problem> problems) {}

  public CheckStore(Mirror mirror) {
    this.mirror = mirror;
    this.store = mirror.store();
  }

  public Result check(Request request, Progress progress) {
    if (!Files.exists(store.folder().root())) {
      progress.warn("there is no data folder " + store.folder().root());
      return new Result(0, List.of(), List.of());
    }
    // A writer could adopt a stray just as it is being moved aside.
    try (Staging staging = request.repair() ? store.stageAlone() : store.stage()) {
      Audit before = new Audit(store, progress);
      if (!request.repair() || before.faults().isEmpty()) {
        return new Result(before.inventory().sizes().size(), List.of(), problems(before, false));
      }
      repair(before, request, staging, progress);
      Audit after = new Audit(store, progress);
      Set<String> left = after.faults().stream().map(Fault::path).collect(toSet());
      return new Result(
          after.inventory().sizes().size(),
          describe(
              before.faults().stream().filter(fault -> !left.contains(fault.path())).toList(),
              false),
          problems(after, true));
    }
  }

  private List<Problem> problems(Audit audit, boolean tried) {
    Optional<Problem> key =
        new Keyring(store)
            .damage()
            .map(
                damage ->
                    new Problem(
                        Kind.KEY,
                        Keyring.SIGNING_FILE,
                        List.of(),
                        damage.getMessage() + "; " + damage.remedy().text()));
    return Stream.concat(describe(audit.faults(), tried).stream(), key.stream()).toList();
  }

  private void repair(Audit audit, Request request, Staging staging, Progress progress) {
    List<StoredFile> lost = expected(audit, Kind.MISSING, Kind.ALTERED);
    List<StoredFile> restorable = new ArrayList<>(expected(audit, Kind.CHECKSUM));
    new SpareCopies(mirror, staging, progress).stage(lost, request.bundles(), request.key());
    lost.stream()
        .filter(file -> staging.find(file.path()).isPresent())
        .filter(file -> Files.exists(staging.locate(file.path().coordinate().orElseThrow().pom())))
        .forEach(restorable::add);
    Set<String> foreign = foreign(audit);
    Set<ModuleId> modules = modulesOf(audit);
    store.change(
        () -> {
          RepositoryEditor editor = new RepositoryEditor(store, staging);
          if (!foreign.isEmpty()) {
            progress.warn(
                "files that could not be vouched for were moved to " + editor.setAside(foreign));
          }
          editor.restore(restorable);
          editor.list(
              modules.stream().collect(toMap(module -> module, store.repository()::versions)));
        });
  }

  private static List<StoredFile> expected(Audit audit, Kind... kinds) {
    return audit.faults().stream()
        .filter(fault -> List.of(kinds).contains(fault.kind()))
        .flatMap(fault -> Stream.ofNullable(fault.expected()))
        .toList();
  }

  /** What no lock can vouch for. A POM takes its version's files along, lest they lose it. */
  private static Set<String> foreign(Audit audit) {
    NavigableMap<String, Long> stored = audit.inventory().sizes();
    Set<String> names = new TreeSet<>();
    for (Fault fault : audit.faults()) {
      if (fault.expected() == null
          && (fault.kind() == Kind.STRAY || fault.kind() == Kind.ALTERED)) {
        names.add(fault.path());
      }
    }
    Set<Coordinate> losingPom = new HashSet<>();
    audit
        .inventory()
        .artifacts()
        .forEach(
            (path, version) -> {
              if (path.equals(version.pom()) && names.contains(path.value())) {
                losingPom.add(version);
              }
            });
    audit
        .inventory()
        .artifacts()
        .forEach(
            (path, version) -> {
              if (losingPom.contains(version) || names.contains(path.value())) {
                Inventory.withChecksums(path).filter(stored::containsKey).forEach(names::add);
              }
            });
    return names;
  }

  /** The modules in which something is wrong. */
  private static Set<ModuleId> modulesOf(Audit audit) {
    Set<String> faulty = audit.faults().stream().map(Fault::path).collect(toSet());
    return Stream.concat(
            audit.inventory().artifacts().keySet().stream(),
            expected(audit, Kind.MISSING).stream().map(StoredFile::path))
        .flatMap(
            path ->
                path.coordinate().map(Coordinate::module).stream()
                    .filter(
                        module ->
                            faulty.contains(path.value())
                                || faulty.contains(module.metadata().value())))
        .collect(toSet());
  }

  private static List<Problem> describe(List<Fault> faults, boolean tried) {
    return faults.stream()
        .map(
            fault ->
                new Problem(
                    fault.kind(),
                    (fault.kind() == Kind.LOCK ? "" : "repository/") + fault.path(),
                    fault.sets(),
                    remedy(fault, tried)))
        .toList();
  }

  private static String remedy(Fault fault, boolean tried) {
    if (fault.kind() == Kind.LOCK) {
      return "delete that lock, then import its bundle again or run jarferry sync "
          + fault.sets().get(0);
    }
    if (fault.expected() == null && fault.kind() != Kind.METADATA) {
      return "jarferry fsck --repair moves what no lock vouches for to lost+found/";
    }
    return tried && !fault.sets().isEmpty()
        ? "jarferry fsck --repair --from BUNDLE, with a bundle of set \""
            + fault.sets().get(0)
            + "\""
        : "jarferry fsck --repair";
  }
}
