package dev.jarferry.catalog;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who changed what through the daemon. Events are logged at once, and stored in batches. */
public final class AuditTrail {
  public static final int KEPT = 10_000;

  private static final Logger LOG = LoggerFactory.getLogger(AuditTrail.class);

  private final Database database;
  private final BlockingQueue<Event> unsaved = new LinkedBlockingQueue<>(KEPT);

  /** One change; {@code who} is a token's name, or a part of the daemon in brackets. */
  public record Event(String time, String who, String action, String subject) {}

  public AuditTrail(Database database) {
    this.database = database;
  }

  public void record(String who, String action, Object subject) {
    LOG.info("{}: {} {}", who, action, subject);
    if (!unsaved.offer(
        new Event(
            Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
            who,
            action,
            subject.toString()))) {
      LOG.warn("the audit trail is behind, so only this log has that event");
    }
  }

  public List<Event> newest(int offset, int limit) {
    flush();
    return database.query(
        sql ->
            sql.query(
                "SELECT happened, who, action, subject FROM audit ORDER BY id DESC LIMIT ? OFFSET"
                    + " ?",
                row ->
                    new Event(
                        row.getString(1), row.getString(2), row.getString(3), row.getString(4)),
                limit,
                offset));
  }

  /** Saves the events. If that fails, they are kept for the next time. */
  public synchronized void flush() {
    List<Event> events = List.copyOf(unsaved);
    if (!events.isEmpty()) {
      database.change(
          sql -> {
            for (Event event : events) {
              sql.update(
                  "INSERT INTO audit (happened, who, action, subject) VALUES (?, ?, ?, ?)",
                  event.time(),
                  event.who(),
                  event.action(),
                  event.subject());
            }
            sql.update(
                "DELETE FROM audit WHERE id <= (SELECT id FROM audit ORDER BY id DESC LIMIT 1"
                    + " OFFSET ?)",
                KEPT);
          });
      events.forEach(saved -> unsaved.remove());
    }
  }
}
