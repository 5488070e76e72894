package dev.jarferry.store;

import static java.util.Objects.requireNonNull;

import dev.jarferry.io.Digests;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.Json;
import dev.jarferry.model.Digest;
import dev.jarferry.model.SetName;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * The folder from which a cluster loads jars, which all sets share. A hidden file in it records
 * which set uses which jar, and which jars jarferry put there.
 */
public final class ClusterFolder implements AutoCloseable {
  private static final Pattern STAGED = Pattern.compile("\\.jarferry-[0-9a-f]+");

  private final Path folder;
  private final Runnable release;
  private final Ledger ledger;

  /**
   * The content of the hidden file.
   *
   * @param placed the jars that an install wrote, as opposed to finding them there
   */
  record Ledger(int format, SortedMap<String, Digest> placed, SortedMap<String, Use> sets) {
    static final int FORMAT = 1;
  }

  /** The jars of a set's installed revision, and those that only its earlier revisions had. */
  record Use(int revision, List<String> jars, List<String> earlier) {}

  /** Creates the folder if need be, and keeps other installs out until it is closed. */
  public ClusterFolder(Path folder) {
    this.folder = folder;
    this.release = LockFile.at(folder.resolve(".jarferry.lock")).acquire(false);
    try {
      discardStaged();
      this.ledger =
          Files.exists(ledgerFile())
              ? Json.read(ledgerFile(), Ledger.class, Ledger.FORMAT)
              : new Ledger(Ledger.FORMAT, new TreeMap<>(), new TreeMap<>());
    } catch (RuntimeException e) {
      release.run();
      throw e;
    }
  }

  /** A name under which to stage a jar. */
  public Path scratch() {
    return DurableFiles.temporaryName(folder);
  }

  /** Notes a set's new jars. Call it before they appear, so that a crash leaves none unowned. */
  public void record(SetName set, int revision, List<String> jars, Map<String, Digest> arriving) {
    Use before = ledger.sets().getOrDefault(set.value(), new Use(0, List.of(), List.of()));
    Set<String> earlier = new TreeSet<>(before.earlier());
    earlier.addAll(before.jars());
    jars.forEach(earlier::remove);
    ledger.placed().putAll(arriving);
    ledger.sets().put(set.value(), new Use(revision, jars, List.copyOf(earlier)));
    save();
  }

  /** The jars that were put here for earlier revisions of a set, unchanged and used by no set. */
  public List<String> obsolete(SetName set) {
    Set<String> used = new HashSet<>();
    ledger.sets().values().forEach(use -> used.addAll(use.jars()));
    Set<String> earlier = Set.copyOf(requireNonNull(ledger.sets().get(set.value())).earlier());
    return DurableFiles.list(folder).stream()
        .map(file -> file.getFileName().toString())
        .filter(name -> earlier.contains(name) && !used.contains(name))
        .filter(name -> Digests.sha256(folder.resolve(name)).equals(ledger.placed().get(name)))
        .toList();
  }

  public void remove(List<String> jars) {
    for (String name : jars) {
      DurableFiles.delete(folder.resolve(name));
      ledger.placed().remove(name);
    }
    save();
  }

  private void save() {
    DurableFiles.write(ledgerFile(), Json.bytes(ledger), folder);
  }

  private Path ledgerFile() {
    return folder.resolve(".jarferry.json");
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
