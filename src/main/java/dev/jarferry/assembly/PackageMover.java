package dev.jarferry.assembly;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.runtime.Names;
import dev.jarferry.verdict.Relocation;
import java.util.Collection;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.Remapper;

/**
 * Gives the classes and resources of moved packages their new names, also where text names them.
 * Only names that the set really has are changed, so that a configuration key or a system property
 * that merely starts like a package keeps its meaning.
 */
final class PackageMover extends Remapper {
  private static final String DOTTED_PREFIX = Names.dotted(Relocation.PREFIX);

  /** A constant that is one name, perhaps as the start of a concatenation, which U+0001 marks. */
  private static final Pattern CONSTANT = Pattern.compile("(/?)([\\w$][\\w$./-]*+)(\\x01.*)?");

  private static final Pattern DESCRIPTOR = Pattern.compile("[(\\[L][\\w$./;\\[)]*+");
  private static final Pattern IN_DESCRIPTOR = Pattern.compile("L([\\w$./]++);");
  private static final Pattern IN_TEXT = Pattern.compile("(?<![\\w$./-])[\\w$]++(?:\\.[\\w$]++)++");

  private final Set<String> packages;

  /** The entries that move. */
  private final NavigableSet<String> entries = new TreeSet<>();

  private int changes;

  /** {@code allEntries} are those of every jar of the set, without a multi-release prefix. */
  PackageMover(Set<String> packages, Collection<String> allEntries) {
    super(Opcodes.ASM9);
    this.packages = packages;
    Set<String> withClasses =
        allEntries.stream().filter(Entries::isClass).map(Names::packageOf).collect(toSet());
    for (String entry : allEntries) {
      // A folder of resources belongs to the nearest package above it.
      String pkg = Names.packageOf(entry);
      while (!pkg.isEmpty() && !withClasses.contains(pkg)) {
        pkg = Names.packageOf(pkg);
      }
      if (packages.contains(pkg)) {
        entries.add(entry);
      }
    }
  }

  /** Grows whenever a name is changed. */
  int changes() {
    return changes;
  }

  boolean moves(String entry) {
    return entries.contains(entry);
  }

  @Override
  public String map(String className) {
    return packages.contains(Names.packageOf(className)) && moves(className + ".class")
        ? prefixed(Relocation.PREFIX, className)
        : className;
  }

  @Override
  public Object mapValue(Object value) {
    return value instanceof String text ? constant(text) : super.mapValue(value);
  }

  String entry(String name) {
    if (Entries.isService(name)) {
      return Entries.SERVICES + text(name.substring(Entries.SERVICES.length()));
    }
    return moves(name) ? prefixed(Relocation.PREFIX, name) : name;
  }

  /** Renames the classes in a service file or a configuration. */
  String text(String text) {
    return IN_TEXT
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(className(found.group())));
  }

  /** For Scala's signatures, which name a class through its package. */
  Optional<String> scalaPackage(String dotted) {
    return packages.contains(dotted.replace('.', '/'))
        ? Optional.of(prefixed(DOTTED_PREFIX, dotted))
        : Optional.empty();
  }

  private String constant(String text) {
    if (text.endsWith(";") || text.startsWith("(")) {
      return DESCRIPTOR.matcher(text).matches()
          ? IN_DESCRIPTOR
              .matcher(text)
              .replaceAll(found -> Matcher.quoteReplacement("L" + name(found.group(1)) + ";"))
          : text;
    }
    Matcher parts = CONSTANT.matcher(text);
    if (!parts.matches()) {
      return text;
    }
    return parts.group(1) + name(parts.group(2)) + requireNonNullElse(parts.group(3), "");
  }

  private String name(String name) {
    if (Entries.isService(name)) {
      return entry(name);
    }
    if (name.contains("/")) {
      boolean deepEnough = packages.contains(name) || startsInMovedPackage(name);
      return deepEnough && startsAnEntry(name) ? prefixed(Relocation.PREFIX, name) : name;
    }
    String path = name.replace('.', '/');
    boolean packageStart = name.endsWith(".") && packages.contains(Names.packageOf(path));
    boolean bundle = moves(path + ".properties");
    return packageStart || bundle ? prefixed(DOTTED_PREFIX, name) : className(name);
  }

  private String className(String dotted) {
    String path = dotted.replace('.', '/');
    return moves(path + ".class") || moves(path + "$.class")
        ? prefixed(DOTTED_PREFIX, dotted)
        : dotted;
  }

  private boolean startsInMovedPackage(String path) {
    String folder = Names.packageOf(path);
    return !folder.isEmpty() && (packages.contains(folder) || startsInMovedPackage(folder));
  }

  private boolean startsAnEntry(String path) {
    String next = entries.ceiling(path);
    return next != null && next.startsWith(path);
  }

  private String prefixed(String prefix, String name) {
    changes++;
    return prefix + name;
  }
}
