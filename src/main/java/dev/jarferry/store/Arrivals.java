package dev.jarferry.store;

import dev.jarferry.io.DurableFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The locks of one import, which come into force together. They appear in one folder by a single
 * rename, and are moved to their sets from there. If that is cut short, whoever comes next goes on.
 */
final class Arrivals {
  private final Path locks;
  private final Path folder;

  Arrivals(DataFolder data) {
    this.locks = data.locks();
    this.folder = locks.resolve(".arriving");
  }

  boolean areWaiting() {
    return Files.exists(folder);
  }

  /** {@code files} are keyed by their places in the sets' folders. */
  void add(Map<Path, byte[]> files, Staging staging) {
    Path staged = staging.scratch();
    DurableFiles.createFolders(staged);
    Map<Path, Path> written = new HashMap<>();
    files.forEach(
        (target, content) ->
            written.put(staged.resolve(locks.relativize(target)), staging.scratchWith(content)));
    DurableFiles.publish(written);
    DurableFiles.publish(Map.of(folder, staged));
    finish();
  }

  void finish() {
    if (!areWaiting()) {
      return;
    }
    Map<Path, Path> marks = new TreeMap<>();
    Map<Path, Path> rest = new TreeMap<>();
    for (Path set : DurableFiles.list(folder)) {
      for (Path file : DurableFiles.list(set)) {
        (file.endsWith(Locks.STATE) ? marks : rest)
            .put(locks.resolve(folder.relativize(file)), file);
      }
    }
    // The marks go first, so that no reader takes a foreign lock for our own.
    DurableFiles.publish(List.of(marks, rest));
    DurableFiles.delete(folder);
    DurableFiles.fsync(List.of(locks));
  }
}
