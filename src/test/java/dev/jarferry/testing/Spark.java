package dev.jarferry.testing;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A real Spark, which the build takes from Maven artifacts. It always runs in a forked JVM. */
public enum Spark {
  V3("spark-3"),
  V4("spark-4");

  private final String folder;

  Spark(String folder) {
    this.folder = folder;
  }

  /** One value each of {@code spark.jars.packages} and {@code spark.jars.excludes}. */
  public record Query(String repository, String packages, String excludes) {}

  /** A folder with {@code jars/} in it, as a Spark installation has. */
  public Path home() {
    return Path.of("target", folder).toAbsolutePath();
  }

  /** The start of a command line that runs a class with Spark's jars. */
  public List<String> java(String... moreClassPath) {
    List<String> command =
        new ArrayList<>(
            List.of(
                Processes.JAVA,
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Xmx1g",
                "-cp",
                Stream.concat(Stream.of(home() + "/jars/*"), Stream.of(moreClassPath))
                    .collect(joining(":"))));
    for (String opened :
        List.of(
            "java.lang",
            "java.lang.invoke",
            "java.io",
            "java.net",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "sun.nio.ch",
            "sun.util.calendar",
            "sun.security.action")) {
      command.add("--add-opens=java.base/" + opened + "=ALL-UNNAMED");
    }
    return command;
  }

  /** The command line of {@code spark-submit}, confined to loopback and to {@code scratch}. */
  public List<String> submit(Path scratch, String... args) {
    assertThat(
            !String.join(" ", args).contains("packages")
                || String.join(" ", args).contains("spark.jars.ivySettings"))
        .as("Spark's default resolver chain contacts outside hosts")
        .isTrue();
    List<String> command =
        new ArrayList<>(
            List.of("env", "SPARK_LOCAL_IP=127.0.0.1", "SPARK_LOCAL_HOSTNAME=localhost"));
    command.addAll(java());
    command.addAll(
        List.of(
            "org.apache.spark.deploy.SparkSubmit",
            "--master",
            "local[1]",
            "--conf",
            "spark.ui.enabled=false",
            "--conf",
            "spark.jars.ivy=" + scratch.resolve("ivy"),
            "--conf",
            "spark.local.dir=" + scratch));
    command.addAll(List.of(args));
    return command;
  }

  /**
   * Asks Spark's own resolver, with an empty cache each time. An answer is the sorted names that
   * Spark gives the jars, or only "FAILS".
   */
  public List<List<String>> resolve(Path scratch, List<Query> queries) {
    return resolve(
        java(Path.of("target/test-classes").toAbsolutePath().toString()), scratch, queries);
  }

  /** The same for any Spark, given the start of a command with it and the tests' classes. */
  public static List<List<String>> resolve(List<String> java, Path scratch, List<Query> queries) {
    List<String> command = new ArrayList<>(java);
    command.addAll(List.of(SparkResolver.class.getName(), scratch.toString()));
    queries.forEach(
        query -> command.addAll(List.of(query.repository(), query.packages(), query.excludes())));
    return Processes.run(new ProcessBuilder(command), "")
        .succeeded()
        .out()
        .lines()
        .map(line -> line.isEmpty() ? List.<String>of() : List.of(line.split(",")))
        .toList();
  }
}
