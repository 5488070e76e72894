package dev.jarferry.store;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.jarferry.io.Digests;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.Json;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The folder from which a cluster loads jars, which all sets share. Hidden files in it record which
 * revisions use which jar, and which jars jarferry put there.
 */
public final class ClusterFolder implements AutoCloseable {
  private static final Pattern STAGED = Pattern.compile("\\.jarferry-[0-9a-f]+");

  private final Path folder;
  private final Runnable release;
  private final Ledger ledger;
  private final History history;

  /**
   * The file that jarferry 0.1.0 reads and writes too, so it cannot grow.
   *
   * @param placed the jars that an install wrote, as opposed to finding them there
   */
  record Ledger(int format, SortedMap<String, Digest> placed, SortedMap<String, Use> sets) {
    static final int FORMAT = 1;

    Ledger {
      requireNonNull(placed, "placed");
      requireNonNull(sets, "sets");
    }
  }

  /** The jars of a set's installed revision, and those that only its other revisions have. */
  record Use(int revision, List<String> jars, List<String> earlier) {
    Use {
      jars = List.copyOf(jars);
      earlier = List.copyOf(earlier);
    }
  }

  /** The revisions of each set whose jars have not been given up, in the order of their arrival. */
  record History(int format, SortedMap<String, List<Installed>> sets) {
    static final int FORMAT = 1;

    History {
      requireNonNull(sets, "sets");
    }
  }

  /** Creates the folder if need be, and keeps other installs out until it is closed. */
  public ClusterFolder(Path folder, Progress progress) {
    this.folder = folder;
    this.release =
        LockFile.acquire(
            folder.resolve(".jarferry.lock"), false, "another install into " + folder, progress);
    try {
      discardStaged();
      this.ledger =
          read(
                  ledgerFile(),
                  Ledger.class,
                  Ledger.FORMAT,
                  "which jars it put there, so it never removes those that are there now")
              .orElseGet(() -> new Ledger(Ledger.FORMAT, new TreeMap<>(), new TreeMap<>()));
      this.history =
          read(
                  historyFile(),
                  History.class,
                  History.FORMAT,
                  "which revision and key each jar came from, so it takes those of a set's other"
                      + " revisions for old ones")
              .orElseGet(() -> new History(History.FORMAT, new TreeMap<>()));
      ledger.sets().forEach(this::adopt);
    } catch (RuntimeException e) {
      release.run();
      throw e;
    }
  }

  private static <T> Optional<T> read(Path file, Class<T> type, int format, String forgotten) {
    try {
      return Files.exists(file) ? Optional.of(Json.read(file, type, format)) : Optional.empty();
    } catch (Failure failure) {
      throw failure.code() != Failure.Code.INVALID_INPUT
          ? failure
          : failure.withRemedy(
              "restore it from a backup, or delete it: no jar is lost by that, but jarferry forgets"
                  + " "
                  + forgotten);
    }
  }

  /** Adds to the history what only the ledger knows, as jarferry 0.1.0 installed it. */
  private void adopt(String set, Use use) {
    List<Installed> known = revisionsOf(set);
    if (known.stream()
        .noneMatch(one -> one.revision() == use.revision() && one.jars().equals(use.jars()))) {
      known.add(new Installed(use.revision(), null, null, use.jars()));
    }
    Set<String> covered = jarsOf(known.stream());
    List<String> others =
        use.earlier().stream()
            .filter(jar -> !covered.contains(jar) && ledger.placed().containsKey(jar))
            .toList();
    if (!others.isEmpty()) {
      known.add(0, new Installed(0, null, null, others));
    }
  }

  /** A name under which to stage a jar. */
  public Path scratch() {
    return DurableFiles.temporaryName(folder);
  }

  /** The revisions of a set whose jars are held here. */
  public List<Installed> installed(SetName set) {
    return List.copyOf(revisionsOf(set.value()));
  }

  /** Notes a set's new jars. Call it before they appear, so that a crash leaves none unowned. */
  public void record(SetName set, Installed revision, Map<String, Digest> arriving) {
    List<Installed> known = revisionsOf(set.value());
    known.removeIf(
        other ->
            other.revision() == revision.revision()
                && revision.succeeds(other)
                && other.jars().equals(revision.jars()));
    known.add(revision);
    ledger.placed().putAll(arriving);
    save(set);
  }

  /** The jars that were put here, are unchanged, and that only these revisions of a set hold. */
  public List<String> onlyHeldBy(SetName set, List<Installed> revisions) {
    Set<String> free = jarsOf(revisions.stream());
    history
        .sets()
        .forEach(
            (name, known) ->
                free.removeAll(
                    jarsOf(
                        known.stream()
                            .filter(
                                one -> !name.equals(set.value()) || !revisions.contains(one)))));
    return DurableFiles.list(folder).stream()
        .map(file -> file.getFileName().toString())
        .filter(free::contains)
        .filter(name -> Digests.sha256(folder.resolve(name)).equals(ledger.placed().get(name)))
        .toList();
  }

  /**
   * Gives up revisions other than the last, and removes and returns the jars that only they held.
   */
  public List<String> giveUp(SetName set, List<Installed> revisions) {
    List<String> jars = onlyHeldBy(set, revisions);
    for (String name : jars) {
      DurableFiles.delete(folder.resolve(name));
      ledger.placed().remove(name);
    }
    revisionsOf(set.value()).removeAll(revisions);
    save(set);
    return jars;
  }

  private List<Installed> revisionsOf(String set) {
    return history.sets().computeIfAbsent(set, name -> new ArrayList<>());
  }

  private static Set<String> jarsOf(Stream<Installed> revisions) {
    return revisions
        .flatMap(revision -> revision.jars().stream())
        .collect(toCollection(TreeSet::new));
  }

  /** After a crash between the two files, a jar is held if either of them says so. */
  private void save(SetName set) {
    List<Installed> known = revisionsOf(set.value());
    Installed last = known.get(known.size() - 1);
    Set<String> others = jarsOf(known.stream());
    last.jars().forEach(others::remove);
    ledger.sets().put(set.value(), new Use(last.revision(), last.jars(), List.copyOf(others)));
    DurableFiles.write(historyFile(), Json.bytes(history), folder);
    DurableFiles.write(ledgerFile(), Json.bytes(ledger), folder);
  }

  private Path ledgerFile() {
    return folder.resolve(".jarferry.json");
  }

  private Path historyFile() {
    return folder.resolve(".jarferry.history.json");
  }

  private void discardStaged() {
    DurableFiles.list(folder).stream()
        .filter(file -> STAGED.matcher(file.getFileName().toString()).matches())
        .forEach(DurableFiles::delete);
  }

  @Override
  public void close() {
    try {
      discardStaged();
    } finally {
      release.run();
    }
  }
}
