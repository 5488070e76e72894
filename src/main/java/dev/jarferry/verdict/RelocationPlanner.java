package dev.jarferry.verdict;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.Linkage;
import dev.jarferry.linker.Linkage.Crossing;
import dev.jarferry.linker.Requested;
import dev.jarferry.linker.SetJar;
import dev.jarferry.runtime.Names;
import dev.jarferry.runtime.RuntimeJar;
import dev.jarferry.verdict.Cause.Conflict;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * Finds the fewest packages whose move repairs a set's conflicts. A moved library may conflict in
 * its turn, and one that exchanges types with it must move too, so the choice grows in rounds.
 */
final class RelocationPlanner {
  private final ClassPath classPath;
  private final Requested requested;
  private final Map<Conflict, String> obstacles = new HashMap<>();
  private Linkage linkage;

  /** Why a move is impossible. */
  private static final class Obstacle extends Exception {
    private static final long serialVersionUID = 1;

    Obstacle(String reason) {
      super(reason);
    }
  }

  /** Plans for the conflicts that {@code conflicts} sees in each linkage. */
  RelocationPlanner(
      ClassPath classPath,
      Requested requested,
      Linkage start,
      Function<Linkage, List<Conflict>> conflicts) {
    this.classPath = classPath;
    this.requested = requested;
    this.linkage = start;
    Set<Conflict> tried = new HashSet<>();
    while (true) {
      List<Conflict> round = conflicts.apply(linkage).stream().filter(tried::add).toList();
      if (round.isEmpty()) {
        return;
      }
      repair(round);
    }
  }

  /** How the set links after the moves. */
  Linkage result() {
    return linkage;
  }

  Optional<String> obstacleTo(Conflict conflict) {
    return Optional.ofNullable(obstacles.get(conflict));
  }

  /** Linking is the cost, so conflicts are tried together, and apart only to find an obstacle. */
  private void repair(List<Conflict> conflicts) {
    try {
      linkage = move(conflicts);
    } catch (Obstacle obstacle) {
      if (conflicts.size() == 1) {
        obstacles.put(conflicts.get(0), String.valueOf(obstacle.getMessage()));
      } else {
        repair(conflicts.subList(0, conflicts.size() / 2));
        repair(conflicts.subList(conflicts.size() / 2, conflicts.size()));
      }
    }
  }

  private Linkage move(List<Conflict> conflicts) throws Obstacle {
    Set<String> moved = new HashSet<>(linkage.moved);
    for (Conflict conflict : conflicts) {
      if (conflict.winner().isPlatform()) {
        throw new Obstacle("the cluster itself works through " + conflict.winner().name());
      }
      moved.addAll(packagesOf(conflict));
    }
    while (true) {
      Linkage attempt = new Linkage(classPath, requested, Set.copyOf(moved));
      for (Conflict conflict : conflicts) {
        if (attempt.movedNativeCode.contains(conflict.hidden())) {
          throw new Obstacle(conflict.hidden() + " has native code, which is bound to its package");
        }
      }
      if (attempt.crossings.isEmpty()) {
        return attempt;
      }
      Set<Conflict> followers = new LinkedHashSet<>();
      for (Crossing crossing : attempt.crossings) {
        followers.add(follower(crossing));
      }
      if (!moved.addAll(followers.stream().flatMap(each -> packagesOf(each).stream()).toList())) {
        throw obstacle(attempt.crossings.get(0));
      }
    }
  }

  /** The set's own copy of the library at which types cross, which can move along. */
  private Conflict follower(Crossing crossing) throws Obstacle {
    String className = crossing.runtimeClass().name();
    Optional<SetJar> copy = classPath.holderOf(className);
    if (copy.isEmpty() || isPinned(Names.packageOf(className))) {
      throw obstacle(crossing);
    }
    return new Conflict(copy.get(), requireNonNull(crossing.runtimeClass().runtimeJar()));
  }

  private static Obstacle obstacle(Crossing crossing) {
    return new Obstacle(
        "%s shares %s with the runtime's %s"
            .formatted(
                Names.dotted(crossing.site().className()),
                Names.dotted(crossing.movedType()),
                requireNonNull(crossing.runtimeClass().runtimeJar()).name()));
  }

  /**
   * The hidden library's packages, and all that the set has below them, since Scala names those
   * through their parent. Of a jar that merely embeds the library, only the embedded part moves.
   */
  private Set<String> packagesOf(Conflict conflict) {
    boolean embeds = requested.counterpartOf(conflict.hidden()).isEmpty();
    Set<String> tops =
        conflict.hidden().packages().stream()
            .filter(
                pkg -> !isPinned(pkg) && (!embeds || conflict.winner().packages().contains(pkg)))
            .collect(toSet());
    return classPath.jars().stream()
        .flatMap(jar -> jar.packages().stream())
        .filter(pkg -> hasAncestorIn(pkg, tops) && !isPinned(pkg))
        .collect(toSet());
  }

  private static boolean hasAncestorIn(String pkg, Set<String> tops) {
    return !pkg.isEmpty() && (tops.contains(pkg) || hasAncestorIn(Names.packageOf(pkg), tops));
  }

  private boolean isPinned(String pkg) {
    return pkg.isEmpty()
        || ClassPath.isJdkPackage(pkg)
        || classPath.runtime().ownersOf(pkg).stream().anyMatch(RuntimeJar::isPlatform);
  }
}
