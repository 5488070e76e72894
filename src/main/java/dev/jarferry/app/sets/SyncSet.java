package dev.jarferry.app.sets;

import static java.util.Comparator.comparing;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Assembly;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.model.Verdict;
import dev.jarferry.resolve.Closures;
import dev.jarferry.resolve.Closures.Resolution;
import dev.jarferry.store.Staging;
import dev.jarferry.store.Store;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Makes the repository hold a set. Every change to a set ends here, and a failed one changes
 * nothing.
 */
public final class SyncSet {
  private final Mirror mirror;
  private final Store store;
  private final Assembler assembler;

  /** With {@code update}, ranges are resolved again even if the set has not changed. */
  public record Request(SetName set, boolean update) {}

  /**
   * The revision in force afterwards.
   *
   * @param changed whether this made a new revision
   * @param fetched how many files were new to the repository
   * @param skipped the packages of a catalogue that could not be added
   */
  public record Result(
      SetName set,
      int revision,
      boolean changed,
      int packages,
      int jars,
      int files,
      long size,
      int fetched,
      @Nullable Verdict verdict,
      List<Assembly.Move> relocations,
      List<String> warnings,
      List<Skipped> skipped) {}

  public record Skipped(Coordinate coordinate, String reason) {}

  /** What a commit must find unchanged, since other writers work meanwhile. */
  private record Before(
      Optional<SetDefinition> definition, Optional<Integer> revision, boolean imported) {}

  public SyncSet(Mirror mirror) {
    this.mirror = mirror;
    this.store = mirror.store();
    this.assembler = new Assembler(mirror);
  }

  public Result run(Request request, Progress progress) {
    SetName set = request.set();
    if (!store.locks().isImported(set) && store.sets().find(set).isPresent()) {
      return sync(
          set,
          file -> file.orElseThrow(() -> mirror.noSuchSet(set)),
          request.update(),
          false,
          progress);
    }
    Lock lock = mirror.currentLock(set);
    if (request.update()) {
      progress.warn(
          "set \""
              + set
              + "\" came in a bundle, so it follows its lock; update it where it was made");
    }
    try (Staging staging = store.stage()) {
      new LockedFiles(mirror, staging, progress).restore(lock, Optional.empty());
      return store.commit(() -> result(lock, false, publish(lock, staging), Map.of()));
    }
  }

  /** Changes the set's definition and syncs it; {@code edit} is given the present one, if any. */
  Result edit(
      SetName set,
      Function<Optional<SetDefinition>, SetDefinition> edit,
      boolean skipMissing,
      Progress progress) {
    return sync(set, edit, false, skipMissing, progress);
  }

  private Result sync(
      SetName set,
      Function<Optional<SetDefinition>, SetDefinition> edit,
      boolean update,
      boolean skipMissing,
      Progress progress) {
    // Bad input is refused before the data folder is created.
    wanted(set, look(set), edit);
    try (Staging staging = store.stage()) {
      while (true) {
        Before before = look(set);
        SetDefinition wanted = wanted(set, before, edit);
        Optional<Lock> current =
            before.revision().flatMap(revision -> store.locks().find(set, revision));
        Resolution next;
        if (!update && current.isPresent() && follows(current.get(), wanted)) {
          new LockedFiles(mirror, staging, progress).restore(current.get(), Optional.of(wanted));
          next = new Resolution(current.get(), Map.of());
        } else {
          Set<Coordinate> dispensable = new HashSet<>(skipMissing ? wanted.packages() : List.of());
          current.ifPresent(lock -> lock.definition().packages().forEach(dispensable::remove));
          next = resolve(set, wanted, dispensable, staging, progress);
        }
        progress.step("storing " + set);
        Optional<Result> result =
            store.commit(
                () ->
                    look(set).equals(before)
                        ? Optional.of(commit(next, wanted, current, staging, progress))
                        : Optional.empty());
        if (result.isPresent()) {
          return result.get();
        }
      }
    }
  }

  /** Whether {@code lock} is still the answer to {@code definition}. */
  boolean follows(Lock lock, SetDefinition definition) {
    return lock.definition().equals(definition.portable()) && assembler.isCurrent(lock, definition);
  }

  private Before look(SetName set) {
    return new Before(
        store.sets().find(set), store.locks().currentRevision(set), store.locks().isImported(set));
  }

  private static SetDefinition wanted(
      SetName set, Before before, Function<Optional<SetDefinition>, SetDefinition> edit) {
    if (before.imported()) {
      throw new Failure(
          Failure.Code.CONFLICT,
          "set \"" + set + "\" came in a bundle and is never resolved here",
          "change it where it was made and import the new bundle, or use another name");
    }
    return edit.apply(before.definition());
  }

  private Resolution resolve(
      SetName set,
      SetDefinition wanted,
      Set<Coordinate> dispensable,
      Staging staging,
      Progress progress) {
    Resolution resolution =
        new Closures(store.repository(), mirror.upstreams(), staging, progress)
            .resolve(set, wanted, dispensable);
    if (resolution.lock().definition().packages().isEmpty() && !resolution.left().isEmpty()) {
      throw resolution.left().size() == 1
          ? resolution.left().values().iterator().next()
          : new Failure(
              Failure.Code.NOT_FOUND,
              "none of these can be mirrored: " + wanted.packages(),
              "add one alone to see why");
    }
    resolution.lock().warnings().forEach(progress::warn);
    return new Resolution(
        assembler.assemble(resolution.lock(), wanted, staging, progress), resolution.left());
  }

  private Result commit(
      Resolution next,
      SetDefinition wanted,
      Optional<Lock> current,
      Staging staging,
      Progress progress) {
    SetName set = next.lock().set();
    Lock lock =
        current
            .filter(next.lock()::equals)
            .orElseGet(() -> FlatNames.settle(next.lock(), store.locks()));
    boolean changed =
        current.filter(old -> lock.withRevision(old.revision()).equals(old)).isEmpty();
    Lock numbered =
        changed ? lock.withRevision(store.locks().nextRevision(set)) : current.orElseThrow();
    new RangeWarnings(store).about(numbered).forEach(progress::warn);
    // Editing the file can fail, so that is tried before anything is stored.
    Runnable saveDefinition =
        store.sets().prepare(set, wanted.withPackages(numbered.definition().packages()));
    int fetched = publish(numbered, staging);
    if (changed) {
      store.locks().add(numbered);
    }
    saveDefinition.run();
    return result(numbered, changed, fetched, next.left());
  }

  private int publish(Lock lock, Staging staging) {
    int lacking =
        (int) lock.files().stream().filter(file -> !store.repository().has(file.path())).count();
    store.repository().publish(lock.files(), staging);
    return lacking;
  }

  private static Result result(
      Lock lock, boolean changed, int fetched, Map<Coordinate, Failure> left) {
    List<Skipped> skipped =
        left.entrySet().stream()
            .map(entry -> new Skipped(entry.getKey(), entry.getValue().describe()))
            .sorted(comparing(Skipped::reason))
            .toList();
    return new Result(
        lock.set(),
        lock.revision(),
        changed,
        lock.definition().packages().size(),
        lock.jars().size(),
        lock.files().size(),
        lock.size(),
        fetched,
        lock.verdict().orElse(null),
        lock.assembly().relocations(),
        lock.warnings(),
        skipped);
  }
}
