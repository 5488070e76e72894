package dev.jarferry.verdict;

import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.Requested;
import dev.jarferry.linker.SetJar;
import dev.jarferry.model.Assembly;
import dev.jarferry.runtime.classes.Names;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * The packages to move, by their internal names.
 *
 * @param moves the same for people: as few packages as cover them
 * @param undone a sentence for each earlier move that was broken
 */
public record Relocation(Set<String> packages, List<Assembly.Move> moves, List<String> undone) {
  /** What a moved package gets in front. */
  public static final String PREFIX = Names.MOVED;

  public static final Relocation NONE = new Relocation(Set.of(), List.of(), List.of());

  static Relocation of(
      Set<String> packages, ClassPath classPath, Requested requested, List<String> undone) {
    SortedSet<String> tops = new TreeSet<>();
    List<String> staying =
        classPath.jars().stream()
            .flatMap(jar -> jar.packages().stream())
            .filter(pkg -> !packages.contains(pkg))
            .toList();
    for (SetJar jar : classPath.jars()) {
      List<String> moving = jar.packages().stream().filter(packages::contains).toList();
      for (String pkg : moving) {
        String top = pkg;
        for (String up = Names.packageOf(pkg);
            up.indexOf('/') != up.lastIndexOf('/');
            up = Names.packageOf(up)) {
          if (within(staying, up) == 0 && within(moving, up) > within(moving, top)) {
            top = up;
          }
        }
        tops.add(top);
      }
    }
    List<String> requestedPackages =
        requested.jars().stream()
            .flatMap(jar -> jar.packages().stream())
            .filter(packages::contains)
            .toList();
    return new Relocation(
        packages,
        tops.stream()
            .filter(
                top -> tops.headSet(top).stream().noneMatch(other -> Names.isWithin(top, other)))
            .map(
                top ->
                    new Assembly.Move(
                        Names.dotted(top),
                        Names.dotted(PREFIX + top),
                        within(requestedPackages, top) > 0))
            .toList(),
        List.copyOf(undone));
  }

  private static long within(List<String> packages, String ancestor) {
    return packages.stream().filter(pkg -> Names.isWithin(pkg, ancestor)).count();
  }
}
