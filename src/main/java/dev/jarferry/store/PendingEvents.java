package dev.jarferry.store;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.Json;
import dev.jarferry.model.AuditEvent;
import dev.jarferry.model.Failure;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;

/**
 * The events in {@code events/}, one a file, that wait for a daemon. Only the daemon opens the
 * index, so this is how other processes add to its audit trail.
 */
public final class PendingEvents {
  private static final int FORMAT = 1;

  private final Path folder;

  record Stored(int format, AuditEvent event) {}

  public PendingEvents(DataFolder data) {
    this.folder = data.root().resolve("events");
  }

  /** Where no daemon ever runs, the oldest make room. */
  public void add(AuditEvent event) {
    String name =
        "%016d-%d.json"
            .formatted(
                ChronoUnit.MICROS.between(Instant.EPOCH, Instant.now()),
                ProcessHandle.current().pid());
    DurableFiles.write(folder.resolve(name), Json.bytes(new Stored(FORMAT, event)), folder);
    List<Path> all = files();
    all.subList(0, Math.max(0, all.size() - AuditEvent.KEPT)).forEach(DurableFiles::delete);
  }

  /** The oldest first. */
  public List<Path> files() {
    return DurableFiles.list(folder).stream()
        .filter(file -> file.toString().endsWith(".json"))
        .toList();
  }

  /** A file that cannot be read is an event too, so that nothing leaves the trail unnoticed. */
  public AuditEvent read(Path file) {
    try {
      return requireNonNullElse(
          Json.read(file, Stored.class, FORMAT).event(),
          AuditEvent.now("(daemon)", "unreadable event", file));
    } catch (Failure unreadable) {
      return AuditEvent.now("(daemon)", "unreadable event", unreadable.getMessage());
    }
  }
}
