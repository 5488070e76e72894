package dev.jarferry.signing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Remedy;
import dev.jarferry.store.Store;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * A mirror's signing key and the keys that it trusts. Nothing is cached, so changes act at once.
 */
public final class Keyring {
  /** Below the data folder. */
  public static final String SIGNING_FILE = "keys/signing.pem";

  private static final Remedy RESTORE_OR_ROTATE =
      Remedy.of(
          "restore it from a backup; or run ",
          Operation.ROTATE_KEY,
          ", and have the closed side trust the new key");

  private final Store store;
  private final Path signingFile;

  /** A copy of the public half, by which a lost key is noticed and named. */
  private final Path publicFile;

  private final Path trustedFolder;

  public Keyring(Store store) {
    this.store = store;
    this.signingFile = store.folder().root().resolve(SIGNING_FILE);
    this.publicFile = store.folder().keys().resolve("signing.pub");
    this.trustedFolder = store.folder().keys().resolve("trusted");
  }

  /**
   * This mirror's key. If there is none, one is made and {@code announce} is told. Do not call it
   * inside a commit.
   */
  public SigningKey signingKey(Consumer<Notice> announce) {
    if (!Files.exists(signingFile)) {
      store.change(
          () -> {
            if (!Files.exists(signingFile)) {
              announce.accept(makeKey());
            }
          });
    }
    SigningKey key = soundKey();
    if (!copiedPublicHalf().equals(Optional.of(key.publicKey()))
        && Files.isWritable(store.folder().keys())) {
      write(publicFile, key.publicKey());
    }
    return key;
  }

  /** For the daemon, where no job is under way: a new key is announced in the log. */
  public SigningKey signingKey() {
    return signingKey(made -> LoggerFactory.getLogger(Keyring.class).warn("{}", made.text()));
  }

  /** What is wrong with this mirror's key, as far as this user may read it. */
  public Optional<Failure> damage() {
    if (Files.notExists(signingFile) && Files.exists(publicFile)) {
      return Optional.of(
          new Failure(Failure.Code.STORAGE, signingFile + " is missing", RESTORE_OR_ROTATE));
    }
    try {
      if (Files.isReadable(signingFile)) {
        soundKey();
      }
      return Optional.empty();
    } catch (Failure damaged) {
      return Optional.of(damaged);
    }
  }

  /** The public half of this mirror's key, also if the private half is lost or damaged. */
  public Optional<VerifyingKey> own() {
    return ifUsable(() -> SigningKey.readStored(signingFile).publicKey())
        .or(this::copiedPublicHalf);
  }

  /** Signs with {@code next} from now on. Returns the former key, which stays trusted. */
  public Optional<VerifyingKey> replaceSigningKey(SigningKey next) {
    return store.commit(() -> replaceWith(next));
  }

  private Optional<VerifyingKey> replaceWith(SigningKey next) {
    if (Files.exists(signingFile) && !Files.isReadable(signingFile)) {
      throw Failure.io("read " + signingFile, new AccessDeniedException(signingFile.toString()));
    }
    Optional<VerifyingKey> former = own();
    former.ifPresent(this::trust);
    DurableFiles.writeSecret(signingFile, next.pem().getBytes(UTF_8), store.folder().tmp());
    write(publicFile, next.publicKey());
    return former;
  }

  private Notice makeKey() {
    SigningKey key = SigningKey.generate();
    Optional<VerifyingKey> lost = replaceWith(key);
    String id = key.publicKey().id();
    Remedy tell =
        Remedy.of(
            "give what ",
            Operation.SHOW_KEY,
            " prints to the closed side, for ",
            Operation.TRUST_KEY);
    if (lost.isPresent()) {
      return Notice.of(
          "this mirror's signing key "
              + lost.get().id()
              + " is gone from "
              + signingFile
              + ", so the new key "
              + id
              + " was made, which the closed side does not trust",
          "restore that file from a backup, or ",
          tell);
    }
    // A folder that jarferry 0.1.0 wrote has no copy of the public half, but may have exports.
    boolean exported = !DurableFiles.list(store.folder().bundles()).isEmpty();
    return Notice.of(
        "made this mirror's signing key "
            + id
            + (exported
                ? ", as " + signingFile + " is missing; the earlier bundles have another key"
                : ""),
        tell);
  }

  private SigningKey soundKey() {
    try {
      SigningKey key = SigningKey.readStored(signingFile);
      if (!key.halvesMatch()) {
        throw Failure.invalid("its private and public halves do not match").at(signingFile);
      }
      return key;
    } catch (Failure failure) {
      throw failure.code() == Failure.Code.INVALID_INPUT
          ? failure.withRemedy(RESTORE_OR_ROTATE)
          : failure;
    }
  }

  private Optional<VerifyingKey> copiedPublicHalf() {
    return ifUsable(() -> VerifyingKey.read(publicFile));
  }

  private static Optional<VerifyingKey> ifUsable(Supplier<VerifyingKey> reader) {
    try {
      return Optional.of(reader.get());
    } catch (Failure missingOrDamaged) {
      return Optional.empty();
    }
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
    write(trustedFolder.resolve(key.id() + ".pem"), key);
  }

  /** Stops trusting a key, under whatever names it was put into the folder. */
  public VerifyingKey distrust(String id) {
    if (own().filter(key -> key.id().equalsIgnoreCase(id)).isPresent()) {
      throw new Failure(
          Failure.Code.CONFLICT,
          id + " is the key that this mirror signs with",
          Operation.ROTATE_KEY,
          ", then remove it");
    }
    List<Path> files =
        trustedFiles().filter(file -> VerifyingKey.read(file).id().equalsIgnoreCase(id)).toList();
    if (files.isEmpty()) {
      throw new Failure(
          Failure.Code.NOT_FOUND, "no trusted key has the id " + id, Operation.LIST_TRUSTED);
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

  private void write(Path file, VerifyingKey key) {
    DurableFiles.write(file, key.pem().getBytes(UTF_8), store.folder().tmp());
  }
}
