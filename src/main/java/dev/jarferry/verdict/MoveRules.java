package dev.jarferry.verdict;

import static java.util.Objects.requireNonNullElse;
import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.io.Lazy;
import dev.jarferry.linker.ClassFile.Habit;
import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.Jdk;
import dev.jarferry.linker.Linkage;
import dev.jarferry.linker.Requested;
import dev.jarferry.linker.SetJar;
import dev.jarferry.runtime.RuntimeIndex;
import dev.jarferry.runtime.RuntimeJar;
import dev.jarferry.runtime.classes.Names;
import dev.jarferry.verdict.Cause.Conflict;
import dev.jarferry.verdict.Families.Tie;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What moves together, and what forbids a move. */
final class MoveRules {
  private final ClassPath classPath;
  private final Requested requested;
  private final Families families;
  private final Lazy<Bindings> bindings;

  MoveRules(ClassPath classPath, Requested requested, Families families) {
    this.classPath = classPath;
    this.requested = requested;
    this.families = families;
    this.bindings =
        Lazy.of(() -> new Bindings(classPath.jars().stream().map(SetJar::reader).toList()));
  }

  /**
   * The packages of the hidden library, and of all its family that the runtime hides in any part.
   * Of a jar that merely embeds the library, only the embedded part moves.
   */
  Set<String> packagesOf(Conflict conflict) {
    SetJar hidden = conflict.hidden();
    if (requested.counterpartOf(hidden).isEmpty()
        && families.of(hidden).stream().allMatch(jar -> requested.counterpartOf(jar).isEmpty())) {
      return withAllBelow(
          hidden.packages().stream().filter(conflict.winner().packages()::contains));
    }
    return withAllBelow(
        families.of(hidden).stream()
            .filter(jar -> requested.counterpartOf(jar).isPresent() || isShadowed(jar, Set.of()))
            .flatMap(jar -> jar.packages().stream()));
  }

  /** The packages that native libraries take along. */
  Set<String> following(Set<String> moved) {
    return withAllBelow(bindings.get().packagesFollowing(moved).stream());
  }

  /**
   * Scala names a package through its parent, so each takes along all that the set has below it.
   */
  Set<String> withAllBelow(Stream<String> packages) {
    Set<String> tops = packages.filter(pkg -> !isPinned(pkg)).collect(toSet());
    return classPath.jars().stream()
        .flatMap(jar -> jar.packages().stream())
        .filter(pkg -> hasAncestorIn(pkg, tops) && !isPinned(pkg))
        .collect(toSet());
  }

  boolean isPinned(String pkg) {
    return pkg.isEmpty()
        || Jdk.hasPackage(pkg)
        || classPath.runtime().ownersOf(pkg).stream().anyMatch(RuntimeJar::isPlatform);
  }

  /** Why the packages cannot move, as far as that shows without linking. */
  Optional<String> obstacleTo(Set<String> moved, Linkage before) {
    Predicate<SetJar> moves = jar -> !Collections.disjoint(jar.packages(), moved);
    return families.ties().stream()
        .filter(tie -> moves.test(tie.core()) && wouldSplit(tie, before))
        .findFirst()
        .map(
            tie ->
                "%s would get %s, though the two are released together"
                    .formatted(tie.member(), tie.core()))
        .or(() -> leftBehind(classPath.jars(), moves, moved))
        .or(() -> bindings.get().obstacleTo(moved));
  }

  /** A jar whose native methods are in use, and would not be found under their new names. */
  Optional<SetJar> boundIn(Linkage after) {
    return classPath.jars().stream()
        .filter(
            jar ->
                after.movedNativeCode.contains(jar)
                    && !bindings.get().adapts(jar.packages(), after.moved))
        .findFirst();
  }

  static String nativeCodeOf(SetJar jar) {
    return jar + " has native code, which is bound to its package";
  }

  /**
   * A requested jar that the runtime still hides, and that would thus use the runtime's copy of
   * what moved.
   */
  Optional<String> leftBehind(
      Collection<SetJar> among, Predicate<SetJar> moves, Set<String> moved) {
    return families.ties().stream()
        .filter(
            tie ->
                among.contains(tie.member())
                    && moves.test(tie.core())
                    && requested.jars().contains(tie.member())
                    && isShadowed(tie.member(), moved))
        .findFirst()
        .map(
            tie ->
                "classes of %s stay behind, and use the runtime's %s"
                    .formatted(tie.member(), tie.core().name().artifact()));
  }

  /** Whether the move takes a library away from what the cluster plugs into it, as its logging. */
  boolean losesProviders(Set<String> packages) {
    Predicate<String> isOfLibrary = service -> packages.contains(Names.packageOf(service));
    Set<String> inTheSet = classPath.providers().keySet();
    RuntimeIndex runtime = classPath.runtime().index();
    if (runtime.hasModifiers()) {
      return runtime.jars().stream()
          .flatMap(jar -> requireNonNullElse(jar.services(), List.<String>of()).stream())
          .anyMatch(isOfLibrary.and(not(inTheSet::contains)));
    }
    return inTheSet.stream().noneMatch(isOfLibrary)
        && classPath.jars().stream()
            .anyMatch(
                jar ->
                    jar.classes().stream()
                        .anyMatch(
                            name ->
                                isOfLibrary.test(name)
                                    && jar.read(name).has(Habit.LOADS_SERVICES)));
  }

  /** Whether a member that is in use agrees with the runtime's core, and not with the set's. */
  private boolean wouldSplit(Tie tie, Linkage before) {
    String line = tie.member().name().line();
    return (requested.jars().contains(tie.member()) || before.reachedJars.contains(tie.member()))
        && !line.equals(tie.core().name().line())
        && requested
            .counterpartOf(tie.core())
            .filter(winner -> winner.name().line().equals(line))
            .isPresent();
  }

  private boolean isShadowed(SetJar jar, Set<String> moved) {
    return jar.classes().stream()
        .anyMatch(
            name ->
                !moved.contains(Names.packageOf(name))
                    && !isPinned(Names.packageOf(name))
                    && classPath.runtime().supplierOf(name).isPresent());
  }

  private static boolean hasAncestorIn(String pkg, Set<String> tops) {
    return !pkg.isEmpty() && (tops.contains(pkg) || hasAncestorIn(Names.packageOf(pkg), tops));
  }
}
