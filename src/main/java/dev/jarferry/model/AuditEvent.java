package dev.jarferry.model;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/**
 * One entry of the audit trail.
 *
 * @param time an ISO 8601 instant
 * @param who a token's name; or in brackets a part of the daemon, or the command line and its user
 */
public record AuditEvent(String time, String who, String action, String subject) {
  /** How many are kept. */
  public static final int KEPT = 10_000;

  public AuditEvent {
    time = Instant.parse(time).toString();
    requireNonNull(who);
    requireNonNull(action);
    requireNonNull(subject);
  }

  public static AuditEvent now(String who, String action, Object subject) {
    return new AuditEvent(
        Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(), who, action, subject.toString());
  }
}
