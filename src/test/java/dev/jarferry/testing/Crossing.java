package dev.jarferry.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A connected mirror, a closed one that trusts it, and a cluster's folder. */
public final class Crossing {
  public final TestRepository upstream;
  public final TestMirror connected;
  public final TestMirror closed;
  public final TestRevisions revisions;
  public final Path key;
  public final Path cluster;
  private final Path folder;
  private int exports;

  public Crossing(Path folder) {
    this.folder = folder;
    upstream = new TestRepository(folder.resolve("upstream"));
    connected = new TestMirror(folder.resolve("connected"), upstream.url());
    closed = TestMirror.closed(folder.resolve("closed"));
    revisions = new TestRevisions(upstream, connected);
    key =
        TestFiles.write(
            folder.resolve("trusted.pem"), connected.run("key", "show").succeeded().out());
    cluster = folder.resolve("cluster/jars");
    closed.run("trust", "add", key).succeeded();
  }

  /** Exports to a new file; {@code args} are the set and any options. */
  public Path export(Object... args) {
    Path file = folder.resolve("carried/" + ++exports + ".tar");
    connected
        .run(Stream.concat(Stream.of("export", "-o", file), Stream.of(args)).toArray())
        .succeeded();
    return file;
  }

  public Outcome install(Path bundle, String... options) {
    return closed.run(
        Stream.concat(Stream.of("install", bundle, "--to", cluster), Stream.of(options)).toArray());
  }

  /** The names of the cluster's jars. */
  public List<String> installed() {
    return TestFiles.digests(cluster).keySet().stream()
        .filter(name -> !name.startsWith(".jarferry."))
        .toList();
  }
}
