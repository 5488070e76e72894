package dev.jarferry.real;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.testing.Outcome;
import dev.jarferry.testing.Processes;
import dev.jarferry.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Runs a job in Spark's own {@code spark-shell}, with loopback only. It shares no code with {@code
 * try}.
 */
final class PlainShell {
  private static final String DONE = "the job has ended";
  private static final Pattern CAUSE =
      Pattern.compile("(?m)\\berror: .*|^(?:scala> )?[\\w.$]+(?:Exception|Error)\\b.*");

  private PlainShell() {}

  /** Records Spark's own classes in {@code archive}, with which every later start is cheaper. */
  static void prepare(Path home, Path archive, Path scratch) throws IOException {
    RealJob job =
        RealJob.parse(
                "== warm-up none\n"
                    + "spark.range(5).write.parquet(\"t\"); spark.read.parquet(\"t\").count()")
            .get(0);
    Path made = scratch.resolve("spark.jsa");
    assertThat(
            run(
                job,
                home,
                List.of(),
                "-XX:ArchiveClassesAtExit=" + made,
                made,
                scratch,
                scratch.resolve("log")))
        .isEqualTo(Run.PASSED);
    Files.move(made, archive);
  }

  static Run run(RealJob job, Path home, List<Path> jars, Path archive, Path scratch, Path log) {
    return run(job, home, jars, "-XX:SharedArchiveFile=" + archive, archive, scratch, log);
  }

  private static Run run(
      RealJob job,
      Path home,
      List<Path> jars,
      String sharing,
      Path archive,
      Path scratch,
      Path log) {
    // As one unit, whose last line is reached only if all of it compiles and nothing throws.
    Path script =
        TestFiles.write(
            scratch.resolve("job.scala"), job.script() + "println(\"" + DONE + "\".toUpperCase)\n");
    String java = System.getProperty("java.home");
    List<String> command =
        new ArrayList<>(
            List.of(
                "bwrap --unshare-net --unshare-pid --unshare-uts --die-with-parent --hostname localhost --clearenv --ro-bind / / --dev /dev --proc /proc --tmpfs /tmp"
                    .split(" ")));
    command.addAll(
        List.of(
            "--ro-bind",
            home.toString(),
            home.toString(),
            "--ro-bind",
            java,
            java,
            "--ro-bind-try",
            archive.toString(),
            archive.toString()));
    command.addAll(
        List.of("--bind", scratch.toString(), scratch.toString(), "--chdir", scratch.toString()));
    Map.of(
            "PATH",
            "/usr/bin:/bin",
            "HOME",
            scratch.toString(),
            "JAVA_HOME",
            java,
            "SPARK_HOME",
            home.toString(),
            "SPARK_LOCAL_IP",
            "127.0.0.1")
        .forEach((name, value) -> command.addAll(List.of("--setenv", name, value)));
    command.addAll(
        List.of(
            home + "/bin/spark-shell",
            "--master",
            "local[1]",
            "--conf",
            "spark.ui.enabled=false",
            "--driver-java-options",
            sharing + " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Xms1g -Duser.home=" + scratch,
            "--jars",
            jars.stream().map(Path::toString).collect(joining(","))));
    command.addAll(job.confArguments());

    Outcome shell =
        Processes.run(new ProcessBuilder(command), ":paste " + script + "\nSystem.exit(0)\n");

    TestFiles.write(log, shell.out() + shell.err());
    assertThat(shell.out()).as("the shell starts; see %s", log).contains("Welcome to");
    // A set can also keep Spark from starting, which a job that never uses it would not notice.
    return shell.out().contains("Spark session available")
            && shell.out().contains(DONE.toUpperCase(Locale.ROOT))
        ? Run.PASSED
        : Run.failed(
            CAUSE
                .matcher(shell.out())
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("it did not end"));
  }
}
