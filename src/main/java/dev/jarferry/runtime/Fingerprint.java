package dev.jarferry.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.jarferry.io.Digests;
import dev.jarferry.io.JarReader;
import dev.jarferry.io.Json;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An open fingerprint: a zip of an index and one text file of class shapes for each jar. A jar's
 * file is read only when a class in one of its packages is asked for. Not for several threads.
 */
public final class Fingerprint implements AutoCloseable {
  private final JarReader zip;
  private final RuntimeIndex index;
  private final Digest digest;
  private final Map<String, List<RuntimeJar>> byPackage = new HashMap<>();
  private final Map<RuntimeJar, Map<String, String>> lines = new HashMap<>();

  private Fingerprint(JarReader zip) {
    if (!zip.has(RuntimeIndex.ENTRY)) {
      throw Failure.invalid("it has no " + RuntimeIndex.ENTRY, "");
    }
    byte[] json = zip.bytes(RuntimeIndex.ENTRY);
    this.zip = zip;
    this.digest = Digests.sha256(json);
    this.index =
        Json.read(Json.tree(json, zip.name()), RuntimeIndex.class, RuntimeIndex.FORMAT, zip.name());
    for (RuntimeJar jar : index.jars()) {
      jar.packages()
          .forEach(pkg -> byPackage.computeIfAbsent(pkg, first -> new ArrayList<>()).add(jar));
    }
  }

  public static Fingerprint open(Path file) {
    JarReader zip = null;
    try {
      zip = new JarReader(file.toString(), file);
      return new Fingerprint(zip);
    } catch (Failure failure) {
      if (zip != null) {
        zip.close();
      }
      throw failure.code() == Failure.Code.INVALID_INPUT ? damaged(file, failure) : failure;
    }
  }

  public RuntimeIndex index() {
    return index;
  }

  /** Covers all its content, since the index has the digest of every other entry. */
  public Digest digest() {
    return digest;
  }

  /** Fails unless all of it can be read. */
  public void verify() {
    index.jars().forEach(this::read);
  }

  /** The jars that have classes in a package, in class-path order. */
  List<RuntimeJar> ownersOf(String pkg) {
    return byPackage.getOrDefault(pkg, List.of());
  }

  /** The jar from which the runtime loads a class. */
  Optional<RuntimeJar> supplierOf(String className) {
    for (RuntimeJar jar : ownersOf(Names.packageOf(className))) {
      if (lines.computeIfAbsent(jar, this::read).containsKey(className)) {
        return Optional.of(jar);
      }
    }
    return Optional.empty();
  }

  ClassShape shape(RuntimeJar supplier, String className) {
    return ClassShape.parse(
        requireNonNull(lines.computeIfAbsent(supplier, this::read).get(className)));
  }

  /** The jars that may be the module {@code name}, in whichever version. */
  Stream<RuntimeJar> namesakesOf(JarName name) {
    return index.jars().stream().filter(jar -> jar.name().isSameModule(name));
  }

  private Map<String, String> read(RuntimeJar jar) {
    Digest classes = jar.classes();
    if (classes == null) {
      return Map.of();
    }
    try {
      String entry = RuntimeIndex.entryOf(classes);
      byte[] text = zip.has(entry) ? zip.bytes(entry) : new byte[0];
      if (!Digests.sha256(text).equals(classes)) {
        throw Failure.invalid(entry + " does not match its digest", "");
      }
      return new String(text, UTF_8)
          .lines()
          .collect(toMap(line -> line.substring(0, line.indexOf('\t')), line -> line));
    } catch (Failure | IndexOutOfBoundsException | IllegalStateException e) {
      throw damaged(zip.name(), e);
    }
  }

  private static Failure damaged(Object file, RuntimeException cause) {
    return Failure.invalid(
            file + " is not a whole runtime fingerprint",
            "take it again from jarferry runtime export, or make it with jarferry runtime add")
        .with("because", String.valueOf(cause.getMessage()));
  }

  @Override
  public void close() {
    zip.close();
  }
}
