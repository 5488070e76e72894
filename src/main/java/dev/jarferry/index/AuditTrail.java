package dev.jarferry.index;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.AuditEvent;
import dev.jarferry.store.DataFolder;
import dev.jarferry.store.PendingEvents;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Who changed what. The daemon's own events are logged at once and stored in batches, together with
 * those that the command line has left.
 */
public final class AuditTrail {
  private static final Logger LOG = LoggerFactory.getLogger(AuditTrail.class);

  private final Database database;
  private final PendingEvents pending;
  private final BlockingQueue<AuditEvent> unsaved = new LinkedBlockingQueue<>(AuditEvent.KEPT);

  public AuditTrail(Database database, DataFolder folder) {
    this.database = database;
    this.pending = new PendingEvents(folder);
  }

  public void record(String who, String action, Object subject) {
    LOG.info("{}: {} {}", who, action, subject);
    if (!unsaved.offer(AuditEvent.now(who, action, subject))) {
      LOG.warn("the audit trail is behind, so only this log has that event");
    }
  }

  public List<AuditEvent> newest(int offset, int limit) {
    flush();
    return database.query(
        sql ->
            sql.query(
                "SELECT happened, who, action, subject FROM audit ORDER BY happened DESC, id DESC"
                    + " LIMIT ? OFFSET ?",
                row ->
                    new AuditEvent(
                        row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                limit,
                offset));
  }

  /** Saves the events. If that fails, they are kept for the next time. */
  public synchronized void flush() {
    List<AuditEvent> own = List.copyOf(unsaved);
    List<Path> files = pending.files();
    // An index in memory would lose what is safe in those files.
    List<Path> taken = files.isEmpty() || database.isOnDisk() ? files : List.of();
    List<AuditEvent> events =
        Stream.concat(taken.stream().map(pending::read), own.stream()).toList();
    if (events.isEmpty()) {
      return;
    }
    database.change(
        sql -> {
          for (AuditEvent event : events) {
            sql.update(
                "INSERT INTO audit (happened, who, action, subject) VALUES (?, ?, ?, ?)",
                event.time(),
                event.who(),
                event.action(),
                event.subject());
          }
          sql.update(
              "DELETE FROM audit WHERE id <= (SELECT id FROM audit ORDER BY id DESC LIMIT 1 OFFSET"
                  + " ?)",
              AuditEvent.KEPT);
        });
    own.forEach(saved -> unsaved.remove());
    if (!taken.isEmpty()) {
      database.change(sql -> sql.update("CHECKPOINT SYNC"));
      taken.forEach(DurableFiles::delete);
    }
  }
}
