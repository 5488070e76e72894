package dev.jarferry.verdict;

import static java.util.stream.Collectors.groupingBy;

import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.SetJar;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.ModuleId;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.RuntimeJar;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The modules that are released together: those of one project that depend on each other in their
 * own version. They use each other's insides, so they work only in one line of releases.
 */
final class Families {
  private final ClassPath classPath;
  private final Declarations declarations;
  private final List<Tie> ties = new ArrayList<>();

  /** A member, and another on which it depends. */
  record Tie(SetJar member, SetJar core) {}

  Families(ClassPath classPath, Declarations declarations) {
    this.classPath = classPath;
    this.declarations = declarations;
    Map<ModuleId, List<SetJar>> byModule =
        classPath.jars().stream().collect(groupingBy(jar -> jar.origin().module()));
    for (SetJar member : classPath.jars()) {
      declarations.requiredBy(member).stream()
          .filter(core -> isKin(member.origin(), core))
          .flatMap(core -> byModule.getOrDefault(core.module(), List.of()).stream())
          .forEach(core -> ties.add(new Tie(member, core)));
    }
  }

  List<Tie> ties() {
    return ties;
  }

  /** The set's jars of the family, with those that differ only in their classifier. */
  Set<SetJar> of(SetJar jar) {
    Set<SetJar> family = new LinkedHashSet<>();
    Deque<SetJar> waiting = new ArrayDeque<>(List.of(jar));
    while (!waiting.isEmpty()) {
      SetJar next = waiting.remove();
      if (family.add(next)) {
        ties.stream()
            .filter(tie -> tie.member().equals(next) || tie.core().equals(next))
            .forEach(tie -> waiting.addAll(List.of(tie.member(), tie.core())));
        classPath.jars().stream().filter(other -> isTwin(next, other)).forEach(waiting::add);
      }
    }
    return family;
  }

  /**
   * Whether {@code jar} counts on the runtime for a module of its own family, and gets it from
   * {@code other}.
   */
  boolean getsItsCoreFrom(SetJar jar, RuntimeJar other) {
    JarName name = other.name();
    if (!jar.name().stem().equals(name.stem()) || name.version().isEmpty()) {
      return false;
    }
    // The runtime may have the modules in one jar of another name.
    List<ModuleId> left = declarations.leftToOthersBy(jar);
    List<ModuleId> namesakes =
        left.stream().filter(module -> module.artifact().equals(name.artifact())).toList();
    return declarations.requiredBy(jar).stream()
            .noneMatch(required -> required.artifact().equals(name.artifact()))
        && (namesakes.isEmpty() ? left : namesakes)
            .stream()
                .anyMatch(
                    module ->
                        module.group().equals(jar.origin().group())
                            && declarations.expectsInOwnVersion(jar, module));
  }

  /** A project may sort its modules into groups side by side, such as x.core and x.module. */
  private static boolean isKin(Coordinate one, Coordinate other) {
    return JarName.lineOf(one.version()).equals(JarName.lineOf(other.version()))
        && (one.group().equals(other.group())
            ? one.version().equals(other.version()) || stemOf(one).equals(stemOf(other))
            : stemOf(one).equals(stemOf(other))
                && parentOf(one.group()).equals(parentOf(other.group())));
  }

  /** Modules of one release that share a package are one library, whatever their POMs say. */
  private static boolean isTwin(SetJar one, SetJar other) {
    return one.origin().equals(other.origin())
        || (one.origin().group().equals(other.origin().group())
            && one.origin().version().equals(other.origin().version())
            && !one.isOwn()
            && !Collections.disjoint(one.packages(), other.packages()));
  }

  private static String stemOf(Coordinate module) {
    return JarName.of(module, "").stem();
  }

  private static String parentOf(String group) {
    return group.substring(0, group.lastIndexOf('.') + 1);
  }
}
