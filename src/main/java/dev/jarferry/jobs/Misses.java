package dev.jarferry.jobs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Miss;
import dev.jarferry.model.RepoPath;
import dev.jarferry.store.Store;
import dev.jarferry.store.WantedFile;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Collects what clients asked for and did not get, and writes it to the wanted list in batches. */
public final class Misses {
  private final WantedFile file;
  private final Map<Coordinate, Miss> unsaved = new ConcurrentHashMap<>();

  public Misses(Store store) {
    this.file = new WantedFile(store);
  }

  /**
   * Notes a path that was absent. Ivy routinely probes for sources, javadoc, checksums and the jars
   * of parent POMs, so only a POM or main jar of a version that cannot be resolved counts.
   */
  public void note(RepoPath path) {
    Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
    path.coordinate()
        .filter(version -> path.equals(version.pom()) || path.equals(version.jar()))
        .filter(
            version -> version.toString().getBytes(UTF_8).length <= WantedFile.MAX_COORDINATE_BYTES)
        .filter(
            version ->
                unsaved.size() < WantedFile.MAX_ENTRIES
                    && version.version().equals(version.version().strip()))
        .map(version -> new Miss(version, 1, now, now))
        .filter(file::isUnsatisfied)
        .ifPresent(miss -> unsaved.merge(miss.coordinate(), miss, Miss::and));
  }

  public synchronized void flush() {
    List<Miss> batch =
        List.copyOf(unsaved.keySet()).stream()
            .map(version -> requireNonNull(unsaved.remove(version)))
            .toList();
    if (!batch.isEmpty()) {
      file.add(batch);
    }
  }
}
