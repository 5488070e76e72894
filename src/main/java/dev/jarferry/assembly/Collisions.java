package dev.jarferry.assembly;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jarferry.model.Progress;
import dev.jarferry.runtime.classes.Names;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The entries of which jars hold different bytes, of which a fat jar keeps the first. */
final class Collisions {
  private static final int NAMED = 5;

  private record Collision(String winner, Set<String> losers) {}

  private final NavigableMap<String, Collision> byEntry = new TreeMap<>();

  void add(String entry, String winner, String loser) {
    byEntry
        .computeIfAbsent(entry, name -> new Collision(winner, new LinkedHashSet<>()))
        .losers()
        .add(loser);
  }

  /** One warning for each group of jars, which may share thousands of entries. */
  void warn(Progress progress) {
    Map<Collision, List<String>> groups =
        byEntry.keySet().stream().collect(groupingBy(byEntry::get, LinkedHashMap::new, toList()));
    groups.forEach((jars, entries) -> progress.warn(describe(jars, entries)));
  }

  private static String describe(Collision jars, List<String> entries) {
    List<String> classes =
        entries.stream()
            .filter(Entries::isClass)
            .map(entry -> Names.dotted(entry.replaceFirst("\\.class$", "")))
            .toList();
    List<String> resources = entries.stream().filter(entry -> !Entries.isClass(entry)).toList();
    String contest = jars.winner() + " wins over " + String.join(" and ", jars.losers());
    if (classes.isEmpty()) {
      return "resources collide, and "
          + contest
          + ", whose copies the fat jar lacks: "
          + some(resources);
    }
    return "classes collide, and "
        + contest
        + " as it would in Spark: "
        + some(classes)
        + (resources.isEmpty() ? "" : "; it also wins these resources: " + some(resources));
  }

  private static String some(List<String> names) {
    int named = Math.min(names.size(), NAMED);
    return String.join(", ", names.subList(0, named))
        + (named < names.size() ? " and " + (names.size() - named) + " more" : "");
  }
}
