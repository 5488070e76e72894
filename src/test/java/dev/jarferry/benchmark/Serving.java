package dev.jarferry.benchmark;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.benchmark.Bench.Contestant;
import dev.jarferry.io.Sizes;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.StoredFile;
import dev.jarferry.testing.Processes;
import dev.jarferry.testing.TestFiles;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** The daemon beside nginx, both serving the same folder. */
record Serving(Bench bench) {
  private static final String SMALL = "/maven/" + Coordinate.parse(Bench.HADOOP_CLIENT).pom();
  private static final String MEDIUM =
      "/maven/" + Coordinate.parse("org.apache.hadoop:hadoop-aws:3.3.4").jar();

  void run() {
    StoredFile largest =
        Collections.max(bench.real.lock("large").files(), comparing(StoredFile::size));
    String large = "/maven/" + largest.path();
    try (Server jarferry =
            new Server(
                port -> bench.real.command("serve", "--offline", "--listen", "127.0.0.1:" + port),
                SMALL);
        Server nginx = new Server(this::nginx, SMALL)) {
      requestsASecond(jarferry.url(SMALL), 64, 20);
      bench.compare(
          "A small POM over 64 connections",
          "requests a second",
          new Contestant("jarferry", () -> requestsASecond(jarferry.url(SMALL), 64, 5)),
          new Contestant("nginx", () -> requestsASecond(nginx.url(SMALL), 64, 5)));
      bench.compare(
          "A jar of " + Sizes.format(largest.size()) + ", ten times",
          "seconds",
          new Contestant("jarferry", () -> download(jarferry.url(large))),
          new Contestant("nginx", () -> download(nginx.url(large))));
      bench.compare(
          "Peak resident memory after 1,000 connections for POMs, then for jars",
          "MB",
          new Contestant(
              "jarferry",
              () -> {
                requestsASecond(jarferry.url(SMALL), 1000, 3);
                requestsASecond(jarferry.url(MEDIUM), 1000, 3);
                return jarferry.peakResidentMegabytes();
              }));
    }
  }

  private double download(String url) {
    return bench.seconds(
        Stream.concat(
                Stream.of("curl", "-sSf"),
                Collections.nCopies(10, List.of("-o", "/dev/null", url)).stream()
                    .flatMap(List::stream))
            .toList());
  }

  private double requestsASecond(String url, int connections, int seconds) {
    String report =
        Processes.run(
                Path.of("."),
                "sh",
                "-c",
                "ulimit -n 4096; exec \"$@\"",
                "sh",
                "wrk",
                "-t1",
                "-c" + connections,
                "-d" + seconds,
                "--timeout",
                "20",
                url)
            .succeeded()
            .out();
    assertThat(report).doesNotContain("Non-2xx", "Socket errors");
    return Double.parseDouble(report.replaceFirst("(?s).*Requests/sec: *(\\S+).*", "$1"));
  }

  private List<String> nginx(int port) {
    Path folder = bench.scratch();
    String temporary =
        Stream.of("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
            .map(kind -> kind + "_temp_path " + kind + ";")
            .collect(joining(" "));
    Path settings =
        TestFiles.write(
            folder.resolve("nginx.conf"),
            """
            daemon off; user %s; worker_processes auto; pid nginx.pid;
            events { worker_connections 2048; }
            http {
              access_log off; sendfile on; tcp_nopush on; keepalive_requests 1000000; %s
              server { listen 127.0.0.1:%d; location /maven/ { alias "%s/"; } }
            }
            """
                .formatted(System.getProperty("user.name"), temporary, port, bench.repository()));
    return List.of(
        "/usr/sbin/nginx", "-p", folder.toString(), "-e", "stderr", "-c", settings.toString());
  }
}
