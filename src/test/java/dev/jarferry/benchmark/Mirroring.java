package dev.jarferry.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.benchmark.Bench.Contestant;
import dev.jarferry.model.Lock;
import dev.jarferry.testing.Maven;
import dev.jarferry.testing.Processes;
import dev.jarferry.testing.Spark;
import dev.jarferry.testing.TestMirror;
import dev.jarferry.testing.TestUpstream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.DoubleSupplier;

/** Fetching hadoop-client into an empty folder, from an upstream that is 50 ms away. */
record Mirroring(Bench bench) {
  void run() {
    try (TestUpstream upstream = new TestUpstream(bench.repository())) {
      // Warms the upstream, and gives mvn its plugin, so that neither is measured.
      for (int warmUp = 0; warmUp < 3; warmUp++) {
        sync(upstream);
      }
      bench.seconds(Maven.ofTheBuild().resolve(bench.kept("plugin"), upstream.url()));
      upstream.delay(Duration.ofMillis(50));
      DoubleSupplier add =
          () ->
              bench.seconds(
                  new TestMirror(bench.scratch(), upstream.url())
                      .command("add", "client", Bench.HADOOP_CLIENT));
      bench.compare(
          "Mirroring hadoop-client 3.3.6",
          "seconds",
          new Contestant("jarferry add", add),
          new Contestant("jarferry sync, from a lock", () -> sync(upstream)),
          new Contestant("mvn", () -> maven(upstream)),
          new Contestant("Spark 3.5's resolver", () -> spark(upstream)));
    }
  }

  private double sync(TestUpstream upstream) {
    TestMirror empty = new TestMirror(bench.scratch(), upstream.url());
    Lock lock = bench.real.lock("client");
    empty.store().locks().add(lock);
    return bench.seconds(empty.command("sync"));
  }

  private double maven(TestUpstream upstream) {
    Path project = bench.scratch();
    Processes.run(project, "cp", "-r", bench.kept("plugin/local"), project).succeeded();
    return bench.seconds(Maven.ofTheBuild().resolve(project, upstream.url(), Bench.HADOOP_CLIENT));
  }

  private double spark(TestUpstream upstream) {
    Path scratch = bench.scratch();
    assertThat(Spark.V3.home()).as("mvn verify puts Spark here").isDirectory();
    return Bench.seconds(
        () ->
            assertThat(
                    Spark.V3
                        .resolve(
                            scratch,
                            List.of(new Spark.Query(upstream.url(), Bench.HADOOP_CLIENT, "")))
                        .get(0))
                .hasSameSizeAs(bench.real.flatList("client")));
  }
}
