package dev.jarferry;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jarferry.testing.Crossing;
import dev.jarferry.testing.Processes;
import dev.jarferry.testing.Spark;
import dev.jarferry.testing.TestCluster;
import dev.jarferry.testing.TestDaemon;
import dev.jarferry.testing.TestFiles;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real PySpark, given what jarferry printed, imports from a library's jar and from an own one. */
class PySparkIT {
  private static final String JOB =
      """
      from pyspark import SparkContext
      spark = SparkContext()
      import lake, mine
      print(spark.parallelize(["a"], 1).map(lambda text: mine.twice(lake.shout(text))).collect())
      """;
  private static final String HOME = System.getProperty("pyspark");
  @TempDir static Path folder;
  private static Crossing gap;
  private static Path bundle;

  @BeforeAll
  static void carryPythonAcross() {
    assumeTrue(HOME != null || System.getenv("CI") != null, "-Dpyspark names no installed pyspark");
    gap = new Crossing(folder);
    gap.upstream
        .module("lake:1.0")
        .entries(TestCluster.entry("lake/__init__.py", "def shout(text): return text.upper()"))
        .publish();
    Path own =
        TestFiles.write(
            folder.resolve("mine.jar"),
            TestFiles.jar(TestCluster.entry("mine.py", "def twice(text): return text * 2")));
    gap.connected.run("add", "job", "org.example:lake:1.0", "--file", own).succeeded();
    bundle = gap.export("job");
    gap.closed.run("import", bundle).succeeded();
  }

  @Test
  void fromPlainAddresses() {
    TestFiles.write(gap.closed.data().resolve("jarferry.toml"), "");
    try (TestDaemon daemon = TestDaemon.start(gap.closed, "--offline")) {
      assertTheJobRuns("addresses", way("jars", daemon));
    }
  }

  @Test
  void fromInstalledJars() throws IOException {
    Properties printed = new Properties();
    printed.load(new StringReader(gap.install(bundle).succeeded().out()));
    assertTheJobRuns(
        "installed", Map.of("spark.submit.pyFiles", printed.getProperty("spark.submit.pyFiles")));
  }

  /** With a warm cache, Ivy installs no authenticator for Spark's own downloads. */
  @Test
  void throughTheResolverWithClosedReadingAlsoTheSecondTime() {
    TestFiles.write(
        gap.closed.data().resolve("jarferry.toml"), "[access]\nclosed_reading = true\n");
    try (TestDaemon daemon = TestDaemon.start(gap.closed, "--offline")) {
      Map<String, String> settings = way("ivy-settings", daemon);
      String file =
          daemon
              .get("/ivysettings.xml", "Authorization", "Bearer " + daemon.token("cluster", "read"))
              .expect(200)
              .text();
      settings.put(
          "spark.jars.ivySettings",
          TestFiles.write(folder.resolve("ivysettings.xml"), file).toString());
      assertTheJobRuns("resolved", settings);
      assertTheJobRuns("resolved", settings);
    }
  }

  private static Map<String, String> way(String id, TestDaemon daemon) {
    Map<String, String> settings = new HashMap<>();
    gap.closed
        .run("spark-conf", "job", "--url", daemon.url(), "--json")
        .succeeded()
        .json()
        .get("ways")
        .valueStream()
        .filter(way -> way.get("id").asText().equals(id))
        .flatMap(way -> way.get("settings").propertyStream())
        .forEach(setting -> settings.put(setting.getKey(), setting.getValue().asText()));
    return settings;
  }

  private static void assertTheJobRuns(String scratch, Map<String, String> settings) {
    Stream<String> conf =
        settings.entrySet().stream()
            .flatMap(setting -> Stream.of("--conf", setting.getKey() + "=" + setting.getValue()));
    ProcessBuilder submit =
        new ProcessBuilder(
            Spark.V3.submit(
                folder.resolve(scratch),
                Stream.concat(
                        conf, Stream.of(TestFiles.write(folder.resolve("job.py"), JOB).toString()))
                    .toArray(String[]::new)));
    submit.environment().put("SPARK_HOME", HOME);
    assertThat(Processes.run(submit.directory(folder.toFile()), "").succeeded().out())
        .contains("['AA']");
  }
}
