package dev.jarferry.model.evidence;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.jarferry.model.Digest;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One run of a revision's jars on real Spark. It holds no secret setting.
 *
 * @param at when it ended, as an ISO instant
 * @param job null if the libraries' classes were only loaded
 * @param runtime the one that was asked for, if any
 * @param counts whether it speaks for the set's own runtime
 * @param notes what qualifies the outcome, such as another Java than the runtime's
 */
public record Trial(
    String at,
    Outcome outcome,
    @Nullable String cause,
    @Nullable Job job,
    SortedMap<String, String> conf,
    boolean fat,
    @Nullable String runtime,
    boolean counts,
    String spark,
    int java,
    List<String> notes) {
  public enum Outcome {
    PASSED,
    FAILED
  }

  /**
   * A job is known by its file's name, so that correcting it mends its failure.
   *
   * @param sha256 the digest of {@code text}
   * @param files the names of the files that it was given
   */
  public record Job(String name, Digest sha256, String text, List<String> files) {
    public Job {
      requireNonNull(name);
      requireNonNull(sha256);
      requireNonNull(text);
      files = List.copyOf(files);
    }
  }

  public Trial {
    at = Instant.parse(at).toString();
    requireNonNull(outcome);
    requireNonNull(spark);
    conf = new TreeMap<>(conf);
    notes = List.copyOf(notes);
  }

  public boolean passed() {
    return outcome == Outcome.PASSED;
  }

  /** What it shows and on what, as in "passed with etl.scala on Spark 3.5.5, Java 17". */
  public String claim() {
    String what =
        job != null
            ? (passed() ? "passed with " : "failed with ") + job.name()
            : passed() ? "classes loaded, with no job," : "failed to load, with no job,";
    return "%s on Spark %s, Java %d%s%s"
        .formatted(
            what,
            spark,
            java,
            fat ? ", as a fat jar" : "",
            counts ? "" : " (not the set's runtime)");
  }

  public LocalDate day() {
    return LocalDate.ofInstant(time(), ZoneOffset.UTC);
  }

  /** Its settings, its cause and its notes, one a line. */
  public List<String> details() {
    return Stream.of(
            conf.entrySet().stream().map(setting -> "with " + setting),
            Stream.ofNullable(cause).flatMap(String::lines),
            notes.stream())
        .flatMap(lines -> lines)
        .toList();
  }

  public String describe() {
    return claim()
        + ", on "
        + day()
        + details().stream().map(line -> "\n  " + line).collect(joining());
  }

  Instant time() {
    return Instant.parse(at);
  }

  /** What it asks: of two trials with the same question, only the later one's answer holds. */
  public String question() {
    return String.join(
        "/", job == null ? "" : job.name(), requireNonNullElse(runtime, ""), fat + " " + counts);
  }
}
