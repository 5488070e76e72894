package dev.jarferry.bundle;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.SetName;
import dev.jarferry.signing.Keyring;
import dev.jarferry.signing.VerifyingKey;
import dev.jarferry.store.Locks;
import dev.jarferry.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The exports in {@code bundles/}. */
public final class BundleFolder {
  private static final Pattern NAME =
      Pattern.compile(
          "(.+?)-([1-9]\\d{0,8})(-since-\\d+)?(-fat)?(-jars)?\\.(tar|tar\\.gz|tgz)(\\.\\d{3})?");

  private final Path folder;
  private final Keyring keys;
  private final Locks locks;

  /**
   * A bundle, or one part of one.
   *
   * @param set the set that its name tells, if it has an export's usual name
   */
  public record Export(
      String name, Path path, long size, Instant modified, @Nullable SetName set, int revision) {
    /** Whether it is a whole file, or the first of several parts. */
    public boolean beginsABundle() {
      return name.matches("(?s).*\\.(tar|tar\\.gz|tgz)(\\.001)?");
    }
  }

  public BundleFolder(Store store) {
    this.folder = store.folder().bundles();
    this.keys = new Keyring(store);
    this.locks = store.locks();
  }

  /** The finished files, by name. */
  public List<Export> list() {
    return DurableFiles.list(folder).stream()
        .filter(file -> !file.getFileName().toString().startsWith("."))
        .flatMap(file -> describe(file).stream())
        .toList();
  }

  /** The whole bundle of {@code lock} under this mirror's present key, if it has been exported. */
  public Optional<Export> current(Lock lock) {
    Path file = folder.resolve(lock.set() + "-" + lock.revision() + ".tar");
    return wholeIn(file, keys.own().stream().toList())
        .filter(manifest -> manifest.lockDigest().equals(locks.digest(lock)))
        .flatMap(manifest -> describe(file));
  }

  /** Where a bundle goes by default. One of another kind never replaces a whole one. */
  public Path placeFor(Manifest manifest, Path parent) {
    String stem = manifest.set() + "-" + manifest.revision();
    Path usual = parent.resolve(stem + ".tar");
    if (manifest.isWhole() || wholeIn(usual, keys.trusted()).isEmpty()) {
      return usual;
    }
    return parent.resolve(
        stem
            + (manifest.base() != null ? "-since-" + manifest.base().revision() : "")
            + (manifest.fat() ? "-fat" : "")
            + (manifest.jarsOnly() ? "-jars" : "")
            + ".tar");
  }

  private Optional<Manifest> wholeIn(Path file, List<VerifyingKey> signers) {
    try (BundleReader reader = BundleReader.open(file, signers)) {
      return Optional.of(reader.manifest()).filter(Manifest::isWhole);
    } catch (Failure absentOrNotOurs) {
      return Optional.empty();
    }
  }

  private static Optional<Export> describe(Path file) {
    String name = file.getFileName().toString();
    Matcher parts = NAME.matcher(name);
    boolean usual = parts.matches() && SetName.isValid(parts.group(1));
    try {
      return Optional.of(Files.readAttributes(file, BasicFileAttributes.class))
          .filter(BasicFileAttributes::isRegularFile)
          .map(
              found ->
                  new Export(
                      name,
                      file,
                      found.size(),
                      found.lastModifiedTime().toInstant(),
                      usual ? new SetName(parts.group(1)) : null,
                      usual ? Integer.parseInt(parts.group(2)) : 0));
    } catch (NoSuchFileException pruned) {
      return Optional.empty();
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }
}
