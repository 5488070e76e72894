package dev.jarferry.linker;

import static java.util.Objects.requireNonNull;

import dev.jarferry.io.JarReader;
import dev.jarferry.model.Assembly;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Jar;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.Names;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;

/** One jar of a set's flat list, open for the check. */
public final class SetJar {
  private final Jar jar;
  private final JarReader reader;
  private final Map<String, String> entries;
  private final Set<String> packages = new TreeSet<>();
  private final Map<String, ClassFile> parsed = new HashMap<>();
  private final UnaryOperator<Use> canonical;
  private final Coordinate origin;
  private final JarName name;

  public SetJar(Jar jar, JarReader reader, int java, UnaryOperator<Use> canonical) {
    this.jar = jar;
    this.reader = reader;
    this.canonical = canonical;
    this.entries = Names.classEntries(reader, java);
    entries.keySet().forEach(className -> packages.add(Names.packageOf(className)));
    this.origin = jar.source().coordinate().orElse(jar.coordinate());
    this.name =
        isOwn() ? JarName.parse(jar.artifact() + ".jar") : JarName.of(origin, jar.classifier());
  }

  public Jar jar() {
    return jar;
  }

  /** Its coordinate before any relocation. */
  public Coordinate origin() {
    return origin;
  }

  public JarName name() {
    return name;
  }

  /** Whether it is one of the set's own files. */
  public boolean isOwn() {
    return jar.madeFrom() == null && Assembly.isMadeHere(jar.path());
  }

  /** Whether an earlier relocation has taken its classes out of the runtime's way. */
  public boolean wasMoved() {
    return Assembly.isMadeHere(jar.path())
        && packages.stream().anyMatch(pkg -> pkg.startsWith(Names.MOVED));
  }

  public Set<String> classes() {
    return entries.keySet();
  }

  public Set<String> packages() {
    return packages;
  }

  public ClassFile read(String className) {
    return parsed.computeIfAbsent(className, this::parse);
  }

  /** The classes that it offers as providers of {@code service}. */
  public List<String> providersOf(String service) {
    String entry = "META-INF/services/" + Names.dotted(service);
    return reader.has(entry)
        ? reader
            .text(entry)
            .lines()
            .map(line -> line.replaceFirst("#.*", "").strip().replace('.', '/'))
            .filter(entries::containsKey)
            .toList()
        : List.of();
  }

  /** The services for which it offers providers. */
  public List<String> services() {
    return reader.entries().stream()
        .filter(entry -> entry.startsWith("META-INF/services/"))
        .map(entry -> entry.substring(entry.lastIndexOf('/') + 1).replace('.', '/'))
        .toList();
  }

  private ClassFile parse(String className) {
    String entry = requireNonNull(entries.get(className));
    byte[] bytes = reader.bytes(entry);
    try {
      return ClassFile.read(bytes, canonical);
    } catch (RuntimeException malformed) {
      throw reader.damaged(entry, malformed);
    }
  }

  @Override
  public String toString() {
    return name.toString();
  }
}
