package dev.jarferry.real;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.jarferry.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of each job, kept in a file so that no job runs twice on the same jars. */
final class Results {
  /** Ends the name of a job's set with {@code relocate}. */
  static final String RELOCATED = "-relocated";

  /**
   * One set. A run is null until it has been made.
   *
   * @param runnable false for a relocated set in which nothing moved
   * @param inputs a digest of the jars and the job, for which the runs hold
   */
  record Row(
      String verdict, boolean runnable, String inputs, @Nullable Run shell, @Nullable Run trial) {
    Row withShell(Run run) {
      return new Row(verdict, runnable, inputs, run, trial);
    }

    Row withTrial(Run run) {
      return new Row(verdict, runnable, inputs, shell, run);
    }

    Row keepingRunsOf(Row earlier) {
      return inputs.equals(earlier.inputs)
          ? new Row(verdict, runnable, inputs, earlier.shell, earlier.trial)
          : this;
    }

    /** The plain shell is the judge, and the trial stands in where that has not run. */
    Optional<Run> truth() {
      return Optional.ofNullable(shell != null ? shell : trial);
    }

    Judgement judgement() {
      return truth()
          .map(
              run ->
                  switch (verdict) {
                    case "runs" -> run.passed() ? Judgement.RIGHT : Judgement.WRONG_RUNS;
                    case "breaks" -> run.passed() ? Judgement.FALSE_ALARM : Judgement.RIGHT;
                    default ->
                        run.passed()
                            ? Judgement.REPLACED_AND_PASSED
                            : Judgement.REPLACED_AND_FAILED;
                  })
          .orElse(Judgement.NOT_RUN);
    }

    boolean trialDisagrees() {
      return shell != null && trial != null && shell.passed() != trial.passed();
    }
  }

  enum Judgement {
    RIGHT,
    WRONG_RUNS,
    FALSE_ALARM,
    REPLACED_AND_PASSED,
    REPLACED_AND_FAILED,
    NOT_RUN;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  private record Stored(SortedMap<String, Row> sets) {}

  private static final ObjectMapper JSON = new ObjectMapper();

  private final Path file;
  private final SortedMap<String, Row> rows = new TreeMap<>();

  Results(Path file) throws IOException {
    this.file = file;
    if (Files.exists(file)) {
      rows.putAll(JSON.readValue(file.toFile(), Stored.class).sets());
    }
  }

  Optional<Row> find(String set) {
    return Optional.ofNullable(rows.get(set));
  }

  Row put(String set, Row row) throws IOException {
    rows.put(set, row);
    Path next =
        TestFiles.write(
            Path.of(file + ".new"),
            JSON.writerWithDefaultPrettyPrinter().writeValueAsBytes(new Stored(rows)));
    Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
    return row;
  }

  /**
   * Whether the job passed as it was if {@code before}, and ended the other way after the
   * relocation.
   */
  boolean turned(String job, boolean before) {
    return passed(job).equals(Optional.of(before))
        && passed(job + RELOCATED).equals(Optional.of(!before));
  }

  /** A table of every set, and the counts. */
  String report() {
    String line = "%-34s %-9s %-7s %-7s %-20s %s%n";
    StringBuilder text =
        new StringBuilder(line.formatted("set", "verdict", "shell", "try", "judgement", "cause"));
    SortedMap<String, Row> runnable = new TreeMap<>(rows);
    runnable.values().removeIf(row -> !row.runnable());
    runnable.forEach(
        (set, row) ->
            text.append(
                line.formatted(
                    set,
                    row.verdict(),
                    word(row.shell()),
                    word(row.trial()),
                    row.judgement(),
                    Stream.of(row.shell(), row.trial())
                        .filter(run -> run != null && !run.passed())
                        .map(Run::cause)
                        .findFirst()
                        .orElse(""))));
    for (boolean relocated : List.of(false, true)) {
      Map<Judgement, Long> counts = new TreeMap<>();
      Stream.of(Judgement.values()).forEach(judgement -> counts.put(judgement, 0L));
      runnable.forEach(
          (set, row) ->
              counts.merge(
                  row.judgement(), set.endsWith(RELOCATED) == relocated ? 1L : 0L, Long::sum));
      text.append("%n%s: %s".formatted(relocated ? "relocated" : "as added", counts));
    }
    return text
        + "%nrepairs: %d; broken by relocating: %d%ntry disagrees with the shell in %d of %d runs%n"
            .formatted(
                rows.keySet().stream().filter(job -> turned(job, false)).count(),
                rows.keySet().stream().filter(job -> turned(job, true)).count(),
                rows.values().stream().filter(Row::trialDisagrees).count(),
                rows.values().stream()
                    .filter(row -> row.shell() != null && row.trial() != null)
                    .count());
  }

  private Optional<Boolean> passed(String set) {
    return find(set).flatMap(Row::truth).map(Run::passed);
  }

  private static String word(@Nullable Run run) {
    return run == null ? "-" : run.passed() ? "passed" : "failed";
  }
}
