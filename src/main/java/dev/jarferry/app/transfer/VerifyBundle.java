package dev.jarferry.app.transfer;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.PerSet;
import dev.jarferry.bundle.BundleReader;
import dev.jarferry.model.Progress;
import dev.jarferry.signing.Keyring;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Checks a bundle's signature and every file in it, and writes nothing. */
public final class VerifyBundle {
  private final Mirror mirror;

  /**
   * A bundle to check.
   *
   * @param key a public key to trust in place of the mirror's keys
   */
  public record Request(Path bundle, @Nullable Path key) {}

  public VerifyBundle(Mirror mirror) {
    this.mirror = mirror;
  }

  public PerSet<BundleSummary> verify(Request request, Progress progress) {
    try (BundleReader reader =
        BundleReader.open(request.bundle(), new Keyring(mirror.store()).trustedOr(request.key()))) {
      reader.verify(progress);
      return new PerSet<>(
          reader.manifests().stream().map(manifest -> BundleSummary.of(manifest, reader)).toList());
    }
  }
}
