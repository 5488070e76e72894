package dev.jarferry.index;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.RepoPath;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.LongAdder;

/** How often each version's jars were downloaded. Counting only touches memory. */
public final class DownloadCounts {
  private final Database database;
  private final Map<String, LongAdder> unsaved = new ConcurrentHashMap<>();

  DownloadCounts(Database database) {
    this.database = database;
  }

  public void count(String path) {
    unsaved.computeIfAbsent(path, first -> new LongAdder()).increment();
  }

  public synchronized void save() {
    Map<Coordinate, Long> counts = new HashMap<>();
    unsaved.forEach(
        (path, counter) -> {
          long count = counter.sumThenReset();
          if (count == 0) {
            unsaved.remove(path);
          } else {
            new RepoPath(path)
                .coordinate()
                .ifPresent(version -> counts.merge(version, count, Long::sum));
          }
        });
    if (!counts.isEmpty()) {
      database.change(
          sql -> {
            for (Map.Entry<Coordinate, Long> count : counts.entrySet()) {
              sql.update(
                  "UPDATE versions SET downloads = downloads + ? WHERE coordinate = ?",
                  count.getValue(),
                  count.getKey().toString());
            }
          });
    }
  }
}
