package dev.jarferry.jobs;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.app.Mirror;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.FileStamp;
import dev.jarferry.store.DataFolder;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Imports the bundles that are dropped into a folder, once they have stopped growing. A refused one
 * stays, and is tried again when it changes, a key is trusted, or another import succeeds: it may
 * have been a stalled copy, or a delta that came before its base.
 */
public final class Inbox {
  private static final Pattern BUNDLE =
      Pattern.compile("([^.].*\\.(?:tar|tar\\.gz|tgz))(?:\\.\\d{3})?", Pattern.CASE_INSENSITIVE);
  private static final Duration SETTLING = Duration.ofSeconds(2);

  private final Path folder;
  private final Path trustedKeys;
  private final Tasks tasks;
  private final Map<String, Arrival> arrivals = new HashMap<>();
  private final AtomicInteger imports = new AtomicInteger();
  private volatile boolean busy;

  /** All that could make another try end differently. */
  private record Circumstances(
      SortedMap<Path, FileStamp> parts, Optional<FileStamp> trustedKeys, int imports) {}

  private record Arrival(Circumstances circumstances, Instant since, boolean tried) {}

  public Inbox(Mirror mirror, Tasks tasks) {
    DataFolder data = mirror.store().folder();
    this.folder =
        requireNonNullElse(mirror.settings().daemon().inbox(), data.root().resolve("inbox"));
    this.trustedKeys = data.keys().resolve("trusted");
    this.tasks = tasks;
  }

  /** Looks at the folder once, and starts at most one import. */
  public void look() {
    if (busy) {
      return;
    }
    DurableFiles.createFolders(folder);
    Map<String, SortedMap<Path, FileStamp>> bundles = bundles();
    arrivals.keySet().retainAll(bundles.keySet());
    bundles.forEach(
        (name, parts) -> {
          Circumstances now = new Circumstances(parts, FileStamp.of(trustedKeys), imports.get());
          Arrival arrival = arrivals.get(name);
          if (arrival == null || !arrival.circumstances().equals(now)) {
            arrivals.put(name, new Arrival(now, Instant.now(), false));
          } else if (!busy
              && !arrival.tried()
              && arrival.since().plus(SETTLING).isBefore(Instant.now())) {
            start(name, parts);
            arrivals.put(name, new Arrival(now, arrival.since(), true));
          }
        });
  }

  private void start(String name, SortedMap<Path, FileStamp> parts) {
    busy = true;
    try {
      tasks.importFile(parts.firstKey(), name, false, "(inbox)", job -> ended(job, parts));
    } catch (RuntimeException refused) {
      busy = false;
      throw refused;
    }
  }

  private void ended(Job job, Map<Path, FileStamp> parts) {
    try {
      if (job.error() == null) {
        Map<Path, Path> moves = new HashMap<>();
        parts.forEach(
            (part, stamp) -> {
              // A file that was replaced meanwhile is a new arrival.
              if (FileStamp.of(part).equals(Optional.of(stamp))) {
                moves.put(folder.resolve("imported").resolve(folder.relativize(part)), part);
              }
            });
        DurableFiles.publish(moves);
        imports.incrementAndGet();
      }
    } finally {
      busy = false;
    }
  }

  private Map<String, SortedMap<Path, FileStamp>> bundles() {
    Map<String, SortedMap<Path, FileStamp>> bundles = new TreeMap<>();
    for (Path file : DurableFiles.list(folder)) {
      Matcher name = BUNDLE.matcher(String.valueOf(file.getFileName()));
      if (name.matches()) {
        FileStamp.of(file)
            .filter(stamp -> !stamp.folder())
            .ifPresent(
                stamp ->
                    bundles
                        .computeIfAbsent(name.group(1), first -> new TreeMap<>())
                        .put(file, stamp));
      }
    }
    return bundles;
  }
}
