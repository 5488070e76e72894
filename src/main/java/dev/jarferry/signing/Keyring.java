package dev.jarferry.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Failure;
import dev.jarferry.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A mirror's signing key and the keys that it trusts. Nothing is cached, so changes act at once.
 */
public final class Keyring {
  private final Store store;
  private final Path signingFile;
  private final Path trustedFolder;

  public Keyring(Store store) {
    this.store = store;
    this.signingFile = store.folder().keys().resolve("signing.pem");
    this.trustedFolder = store.folder().keys().resolve("trusted");
  }

  /** This mirror's key, made on first use. Do not call it inside a commit. */
  public SigningKey signingKey() {
    if (!Files.exists(signingFile)) {
      store.change(
          () -> {
            if (!Files.exists(signingFile)) {
              write(SigningKey.generate());
            }
          });
    }
    return SigningKey.readStored(signingFile);
  }

  /** The public half of this mirror's key, if it has one that this user may read. */
  public Optional<VerifyingKey> own() {
    return Files.isReadable(signingFile)
        ? Optional.of(SigningKey.readStored(signingFile).publicKey())
        : Optional.empty();
  }

  /** Signs with {@code next} from now on. Returns the former key, which stays trusted. */
  public Optional<VerifyingKey> replaceSigningKey(SigningKey next) {
    return store.commit(
        () -> {
          Optional<VerifyingKey> former =
              Files.exists(signingFile) ? Optional.of(signingKey().publicKey()) : Optional.empty();
          former.ifPresent(this::trust);
          write(next);
          return former;
        });
  }

  /** This mirror's own key, then those that were added. */
  public List<VerifyingKey> trusted() {
    return Stream.concat(own().stream(), trustedFiles().map(VerifyingKey::read))
        .distinct()
        .toList();
  }

  /** The keys for one command: that in {@code pem} alone if it is given, else the trusted ones. */
  public List<VerifyingKey> trustedOr(@Nullable Path pem) {
    return pem != null ? List.of(VerifyingKey.read(pem)) : trusted();
  }

  public void trust(VerifyingKey key) {
    DurableFiles.write(
        trustedFolder.resolve(key.id() + ".pem"), key.pem().getBytes(UTF_8), store.folder().tmp());
  }

  /** Stops trusting a key, under whatever names it was put into the folder. */
  public VerifyingKey distrust(String id) {
    if (own().filter(key -> key.id().equalsIgnoreCase(id)).isPresent()) {
      throw new Failure(
          Failure.Code.CONFLICT,
          id + " is the key that this mirror signs with",
          "jarferry key rotate, then remove it");
    }
    List<Path> files =
        trustedFiles().filter(file -> VerifyingKey.read(file).id().equalsIgnoreCase(id)).toList();
    if (files.isEmpty()) {
      throw new Failure(
          Failure.Code.NOT_FOUND, "no trusted key has the id " + id, "jarferry trust list");
    }
    VerifyingKey key = VerifyingKey.read(files.get(0));
    files.forEach(DurableFiles::delete);
    DurableFiles.fsync(List.of(trustedFolder));
    return key;
  }

  private Stream<Path> trustedFiles() {
    return DurableFiles.list(trustedFolder).stream()
        .filter(file -> file.getFileName().toString().matches("[^.].*\\.pem"));
  }

  private void write(SigningKey key) {
    DurableFiles.writeSecret(signingFile, key.pem().getBytes(UTF_8), store.folder().tmp());
  }
}
