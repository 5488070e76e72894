package dev.jarferry.cli;

import dev.jarferry.app.transfer.BundleSummary;
import dev.jarferry.app.transfer.ThroughBucket;
import dev.jarferry.bundle.Manifest;
import dev.jarferry.model.Location;
import java.nio.file.Path;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The bundle that a command reads, and the key to check it with. */
final class BundleArguments {
  @Parameters(
      paramLabel = "BUNDLE",
      description = "A bundle, or the first part of a split one: a file or s3://BUCKET/KEY.")
  private Location bundle;

  @Option(
      names = "--key",
      paramLabel = "PEM",
      description = "Trust this public key, and no other, for this command.")
  @Nullable Path key;

  /** Runs {@code work} on the bundle as a local file. */
  <T> T read(Invocation cli, Function<Path, T> work) {
    return ThroughBucket.withBundle(bundle, cli.progress(), work);
  }

  /**
   * What a bundle is, as in {@code revision 2 of set "etl" (a delta since 1), signed by key 1f…}.
   */
  static String describe(BundleSummary bundle) {
    StringJoiner kind = new StringJoiner(", ", " (", ")").setEmptyValue("");
    Manifest.kind(bundle.since(), bundle.fat(), bundle.jarsOnly()).forEach(kind::add);
    return "revision "
        + bundle.revision()
        + " of set \""
        + bundle.set()
        + "\""
        + kind
        + ", signed by key "
        + bundle.keyId();
  }
}
