package dev.jarferry.bundle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jarferry.io.Digests;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.Json;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import dev.jarferry.model.evidence.Dossier;
import dev.jarferry.model.evidence.EvidenceKind;
import dev.jarferry.signing.VerifyingKey;
import dev.jarferry.store.Staging;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a bundle in one pass. Opening it verifies the signature and the manifest; each of the other
 * operations verifies the rest. No name from the archive ever becomes a path.
 */
public final class BundleReader implements AutoCloseable {
  private final Archive archive;
  private final VerifyingKey signer;
  private final Map<String, Digest> signed;
  private final List<Manifest> manifests = new ArrayList<>();
  private final boolean several;
  private final boolean delta;

  /** The sizes that the manifest states, so that nothing expands further than was signed. */
  private final Map<String, Long> sizes = new HashMap<>();

  private final Set<String> verified = new HashSet<>();

  private final Map<String, Expected> evidenceByName = new HashMap<>();
  private final Map<SetName, Dossier> evidence = new HashMap<>();

  private record Expected(Manifest of, EvidenceKind<?> kind) {}

  private BundleReader(Archive archive, List<VerifyingKey> trusted) {
    this.archive = archive;
    archive.expect(Layout.SUMS);
    byte[] sums = archive.document();
    archive.expect(Layout.SIGNATURE);
    byte[] signature = archive.document();
    signer =
        trusted.stream()
            .filter(key -> key.verifies(sums, signature))
            .findFirst()
            .orElseThrow(() -> untrusted(archive, trusted));
    signed = Checksums.parse(sums);
    JsonNode top = document(Layout.MANIFEST);
    several = top.path("format").asInt() > Manifest.FORMAT;
    if (several) {
      Contents contents = Json.read(top, Contents.class, Contents.FORMAT, "the bundle");
      contents
          .sets()
          .forEach(set -> manifests.add(Manifest.parse(document(prefixOf(set) + Layout.MANIFEST))));
      if (manifests.isEmpty()
          || !manifests.stream().map(Manifest::set).distinct().toList().equals(contents.sets())) {
        throw archive.damaged(Layout.MANIFEST + " does not list the sets of the bundle");
      }
      delta = contents.delta();
    } else {
      manifests.add(Manifest.parse(top));
      delta = manifests.get(0).base() != null;
    }
    requireAgreement();
    for (Manifest manifest : manifests) {
      EvidenceKind.ALL.forEach(
          kind ->
              evidenceByName.put(
                  prefixOf(manifest.set()) + kind.name(), new Expected(manifest, kind)));
    }
  }

  private JsonNode document(String name) {
    archive.expect(name);
    byte[] json = archive.document();
    accept(name, Digests.sha256(json));
    return Json.tree(json, name);
  }

  private String prefixOf(SetName set) {
    return Layout.prefixOf(set, several);
  }

  /** Opens a bundle, or a split bundle's first part, that one of {@code trusted} has signed. */
  public static BundleReader open(Path bundle, List<VerifyingKey> trusted) {
    Archive archive = Archive.open(bundle);
    try {
      return new BundleReader(archive, trusted);
    } catch (RuntimeException e) {
      archive.close();
      throw e;
    }
  }

  /**
   * Tells a bundle, or a part of one, from a text file, by the zeros that every tar and gzip header
   * has.
   */
  public static boolean looksLikeABundle(Path file) {
    try (InputStream in = Parts.of(file)) {
      return new String(in.readNBytes(512), ISO_8859_1).contains("\0\0\0");
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  /** One for each set, and at least one. */
  public List<Manifest> manifests() {
    return manifests;
  }

  /** Whether it has the format that version 0.1.0 does not read. */
  public boolean isOfSeveral() {
    return several;
  }

  public VerifyingKey signer() {
    return signer;
  }

  /** The digests of all that the bundle carries. */
  public Set<Digest> contents() {
    return new HashSet<>(signed.values());
  }

  /** What the bundle says about a set's revision; nothing until its entries have been verified. */
  public Dossier evidence(SetName set) {
    return evidence.getOrDefault(set, Dossier.EMPTY);
  }

  /** Whether the signed list has exactly this evidence about a set. */
  boolean carries(Manifest manifest, Dossier dossier) {
    return EvidenceEntries.of(prefixOf(manifest.set()), dossier, manifest.lockDigest()).stream()
        .collect(toMap(Entry::name, Entry::digest))
        .equals(
            evidenceByName.entrySet().stream()
                .filter(entry -> entry.getValue().of().set().equals(manifest.set()))
                .map(Map.Entry::getKey)
                .filter(signed::containsKey)
                .collect(toMap(name -> name, signed::get)));
  }

  /**
   * Whether whoever imported it has the set's fingerprint. A bundle with no verdict of its own is
   * older than that.
   */
  boolean accountsForFingerprint(Manifest manifest) {
    return !manifest.jarsOnly()
        && signed.containsKey(prefixOf(manifest.set()) + EvidenceKind.VERDICT.name());
  }

  /** Verifies every entry and keeps none. */
  public void verify(Progress progress) {
    unpack(Map.of(), progress);
  }

  /**
   * Verifies every entry, and stages {@code files}, all of which the bundle must carry. Returns the
   * fingerprints that it carries.
   */
  public List<Path> stage(Collection<StoredFile> files, Staging staging, Progress progress) {
    List<List<String>> fingerprints =
        manifests.stream()
            .map(
                manifest ->
                    EvidenceEntries.fingerprintAmong(prefixOf(manifest.set()), signed.keySet()))
            .filter(pieces -> !pieces.isEmpty())
            .toList();
    Map<Object, Digest> wanted = new HashMap<>();
    files.forEach(file -> wanted.put(file, file.sha256()));
    fingerprints.stream().flatMap(List::stream).forEach(name -> wanted.put(name, signed.get(name)));
    Map<Object, Path> extracted = extract(wanted, staging::scratch, progress);
    files.forEach(
        file -> staging.keep(new Staging.Staged(file, requireNonNull(extracted.get(file)))));
    return fingerprints.stream()
        .map(
            pieces ->
                DurableFiles.join(pieces.stream().map(extracted::get).toList(), staging.scratch()))
        .toList();
  }

  /**
   * Verifies every entry, and writes each wanted content, which the bundle must carry, to a new
   * file from {@code scratch}. If this fails, the caller must discard those files.
   */
  public <K> Map<K, Path> extract(
      Map<K, Digest> wanted, Supplier<Path> scratch, Progress progress) {
    Map<Digest, Path> byContent = new HashMap<>();
    wanted.values().forEach(digest -> byContent.computeIfAbsent(digest, key -> scratch.get()));
    unpack(byContent, progress);
    Set<Digest> taken = new HashSet<>();
    Map<K, Path> files = new LinkedHashMap<>();
    wanted.forEach(
        (key, digest) -> {
          Path file = requireNonNull(byContent.get(digest));
          files.put(key, taken.add(digest) ? file : DurableFiles.copy(file, scratch.get()));
        });
    return files;
  }

  private void unpack(Map<Digest, Path> destinations, Progress progress) {
    progress.step("verifying");
    Map<Digest, Path> waiting = new HashMap<>(destinations);
    long expanded = 0;
    while (archive.next()) {
      String name = archive.name();
      Digest expected = signed.get(name);
      if (expected == null || verified.contains(name)) {
        throw archive.unexpected(
            verified.contains(name) || name.equals(Layout.SUMS) || name.equals(Layout.SIGNATURE));
      }
      Optional<String> target = archive.linkTarget();
      if (target.isPresent()) {
        if (!verified.contains(target.get())) {
          throw archive.damaged(
              name + " links to " + target.get() + ", which is missing from the bundle");
        }
        accept(name, requireNonNull(signed.get(target.get())));
      } else {
        requireSize(name);
        expanded += archive.size();
        Layout.requireWithinLimits(0, expanded);
        take(name, waiting.remove(expected), progress);
      }
      progress.advance(verified.size(), signed.size());
    }
    for (String name : signed.keySet()) {
      if (!verified.contains(name)) {
        throw archive.damaged(name + " is missing from the bundle");
      }
    }
  }

  private void take(String name, @Nullable Path destination, Progress progress) {
    Expected expected = evidenceByName.get(name);
    if (expected == null || destination != null) {
      accept(name, archive.copyTo(destination));
      return;
    }
    byte[] json = archive.document();
    accept(name, Digests.sha256(json));
    SetName set = expected.of().set();
    evidence.put(
        set,
        EvidenceEntries.read(
            evidence(set), expected.kind(), json, expected.of().lockDigest(), progress));
  }

  private void requireSize(String name) {
    Long size = sizes.get(name);
    if (size == null) {
      archive.requireDocumentSize();
    } else if (size != archive.size()) {
      throw archive.damaged(
          name + " was altered: it has " + archive.size() + " bytes instead of " + size);
    }
  }

  private void accept(String name, Digest found) {
    Digest expected = signed.get(name);
    if (expected == null) {
      throw archive.unexpected(false);
    }
    if (!found.equals(expected)) {
      throw archive
          .altered(name + " was altered after it was signed")
          .with("signed", "SHA-256 " + expected)
          .with("found", "SHA-256 " + found);
    }
    verified.add(name);
  }

  /** Whoever checks {@code SHA256SUMS} with stock tools must get the files that jarferry gets. */
  private void requireAgreement() {
    SetName first = manifests.get(0).set();
    if (!archive.folder().equals(several ? Layout.SEVERAL : first.value())) {
      throw archive.damaged(
          "the folder of set \"" + first + "\" was renamed to " + archive.folder());
    }
    for (Manifest manifest : manifests) {
      manifest.jars().forEach(jar -> declare(Layout.JARS + jar.file(), jar.size(), jar.sha256()));
      Layout.requireWithinLimits(manifest.lock().files().size(), manifest.lock().size());
      if (!manifest.jarsOnly()) {
        manifest
            .lock()
            .files()
            .forEach(file -> declare(Layout.REPOSITORY + file.path(), file.size(), file.sha256()));
      }
    }
  }

  private void declare(String name, long size, Digest digest) {
    Digest listed = signed.get(name);
    if (listed == null ? !delta : !listed.equals(digest)) {
      throw archive.damaged(Layout.MANIFEST + " and " + Layout.SUMS + " disagree about " + name);
    }
    sizes.put(name, size);
  }

  private static Failure untrusted(Archive archive, List<VerifyingKey> trusted) {
    List<String> ids = trusted.stream().map(VerifyingKey::id).toList();
    Optional<String> claimed = archive.claimedKeyId();
    if (claimed.filter(ids::contains).isPresent()) {
      return archive.damagedHead(
          "the signature does not match: "
              + Layout.SUMS
              + " or "
              + Layout.SIGNATURE
              + " was altered");
    }
    return new Failure(
            Failure.Code.UNVERIFIED,
            "the bundle's signature is not from a trusted key",
            "get the signer's public key (",
            Operation.SHOW_KEY,
            ") by another way than this bundle, then use ",
            Operation.TRUST_KEY)
        .with("it names", claimed.map(id -> "key " + id).orElse("no key"))
        .with("trusted", ids.isEmpty() ? "none" : String.join(", ", ids));
  }

  @Override
  public void close() {
    archive.close();
  }
}
