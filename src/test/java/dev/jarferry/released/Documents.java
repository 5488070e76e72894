package dev.jarferry.released;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jarferry.testing.TestCluster;
import dev.jarferry.testing.TestFiles;
import dev.jarferry.testing.TestMirror;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/** Has the product write locks and manifests, and returns them by the names of their fixtures. */
final class Documents {
  private final Map<String, String> written = new TreeMap<>();
  private final TestMirror mirror;
  private final Path bundle;

  private Documents(TestMirror mirror) {
    this.mirror = mirror;
    this.bundle = mirror.data().resolve("carried.tar");
  }

  /** Those of a set that neither the checker nor the relocator has a say in. */
  static Map<String, String> ofAPlainSet(Path upstream, Path folder) {
    Documents documents = new Documents(new TestMirror(folder, upstream.toUri().toString()));
    documents.mirror.run("add", "etl", "org.example:app:1").succeeded();
    documents.lock("etl");
    documents.mirror.run("add", "etl", "org.example:app:2").succeeded();
    documents.lock("etl");
    documents.manifest("whole", "etl");
    documents.manifest("delta", "etl", "--since", "1");
    documents.manifest("jars-only", "etl", "--jars-only");
    return documents.written;
  }

  static Map<String, String> ofARichSet(Path folder) {
    TestCluster cluster = new TestCluster(folder);
    Documents documents = new Documents(cluster.mirror());
    RichSet.build(cluster, folder, () -> documents.lock("job"));
    documents.manifest("whole", "job");
    documents.manifest("delta", "job", "--since", "1");
    documents.manifest("fat", "job", "--fat", "--jars-only");
    cluster
        .mirror()
        .run("add", "all", "--separate", "org.example:evicted:1.0", "org.example:evicted:2.0")
        .succeeded();
    documents.lock("all");
    return documents.written;
  }

  private void lock(String set) {
    int revision = mirror.lock(set).revision();
    written.put(
        "%s-%d.lock.json".formatted(set, revision),
        TestFiles.text(mirror.data().resolve("locks/%s/%d.json".formatted(set, revision))));
  }

  /** Each mirror has a key of its own, so its id is blanked. */
  private void manifest(String name, String set, String... options) {
    JsonNode result =
        mirror
            .run(
                Stream.concat(Stream.of("export", set, "-o", bundle, "--json"), Stream.of(options))
                    .toArray())
            .succeeded()
            .json();
    try (TarArchiveInputStream tar = new TarArchiveInputStream(Files.newInputStream(bundle))) {
      while (!tar.getNextEntry().getName().equals(set + "/manifest.json")) {
        tar.skip(Long.MAX_VALUE);
      }
      written.put(
          "%s-%s.manifest.json".formatted(set, name),
          new String(tar.readAllBytes(), UTF_8)
              .replace(result.at("/bundle/keyId").asText(), "0".repeat(32)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
