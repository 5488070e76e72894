package dev.jarferry.jobs;

import dev.jarferry.model.Failure;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A job as it stands at one moment. Times are ISO 8601 instants.
 *
 * @param subject the set's name, or for an import the bundle's
 * @param requestedBy a token's name, or a part of the daemon in brackets
 * @param result the use case's result record; for a job from before the last start, its JSON as
 *     maps
 */
public record Job(
    String id,
    Kind kind,
    String subject,
    String requestedBy,
    State state,
    String created,
    @Nullable String started,
    @Nullable String finished,
    @Nullable Step progress,
    List<String> log,
    @Nullable Object result,
    @Nullable Fault error) {

  public enum Kind {
    SYNC,
    EXPORT,
    CHECK,
    IMPORT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public enum State {
    QUEUED,
    RUNNING,
    SUCCEEDED,
    FAILED;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The phase of a running job; {@code total} is 0 while it is unknown. */
  public record Step(String step, long done, long total) {}

  /** Why a job failed. */
  public record Fault(
      Failure.Code code, String message, String remedy, List<Failure.Detail> details) {
    public static Fault of(Failure failure) {
      return new Fault(
          failure.code(), failure.getMessage(), failure.remedy().text(), failure.details());
    }
  }

  Job running() {
    return new Job(
        id, kind, subject, requestedBy, State.RUNNING, created, now(), null, null, log, null, null);
  }

  Job with(@Nullable Step step, List<String> lines) {
    return new Job(
        id,
        kind,
        subject,
        requestedBy,
        state,
        created,
        started,
        finished,
        step,
        lines,
        result,
        error);
  }

  Job succeeded(Object outcome) {
    return ended(State.SUCCEEDED, outcome, null);
  }

  Job failed(Failure failure) {
    return ended(State.FAILED, null, Fault.of(failure));
  }

  private Job ended(State end, @Nullable Object outcome, @Nullable Fault fault) {
    return new Job(
        id, kind, subject, requestedBy, end, created, started, now(), null, log, outcome, fault);
  }

  /** This job without its bulky parts, for a list. */
  Job brief() {
    return new Job(
        id,
        kind,
        subject,
        requestedBy,
        state,
        created,
        started,
        finished,
        progress,
        List.of(),
        null,
        error);
  }

  static String now() {
    return Instant.now().truncatedTo(ChronoUnit.SECONDS).toString();
  }
}
