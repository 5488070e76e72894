package dev.jarferry.verdict;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.SetJar;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Graph;
import dev.jarferry.model.Lock;
import dev.jarferry.model.ModuleId;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.JarName;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Tells whether a missing class belongs to a required dependency that the set left out. The jar is
 * not at hand, so the class goes to the excluded or optional module whose name it resembles most.
 */
final class Exclusions {
  private static final Pattern WORD_BREAK = Pattern.compile("[^a-z0-9]+");
  private static final Set<String> EMPTY_WORDS = Set.of("com", "org", "net", "java", "github");

  private final Map<Coordinate, Graph.Node> nodes;
  private final Map<Coordinate, List<ModuleId>> absent = new LinkedHashMap<>();
  private final List<ModuleId> allAbsent;
  private final Set<ModuleId> listed;
  private final Fingerprint runtime;
  private final Declarations declarations;

  Exclusions(ClassPath classPath, Lock lock, Declarations declarations) {
    this.runtime = classPath.runtime();
    this.declarations = declarations;
    this.nodes = lock.graph().byCoordinate();
    this.listed = Set.copyOf(Cause.modulesOf(classPath.jars().stream()));
    // What omit_provided left out may be lacking on another runtime than the set's own.
    Set<ModuleId> resolved =
        lock.closure().stream().map(jar -> jar.coordinate().module()).collect(toSet());
    for (Graph.Node node : lock.graph().nodes()) {
      absent.put(
          node.coordinate(),
          Stream.concat(
                  node.excluded().stream(),
                  node.dependencies().stream().map(Coordinate::module).filter(resolved::contains))
              .filter(module -> node.evictedBy() == null && isAbsent(module))
              .toList());
    }
    this.allAbsent = absent.values().stream().flatMap(List::stream).distinct().toList();
  }

  Optional<ModuleId> explain(SetJar caller, String missingClass) {
    Graph.Node node = nodes.get(caller.origin());
    if (allAbsent.isEmpty() || node == null) {
      return Optional.empty();
    }
    List<String> words = words(missingClass);
    List<ModuleId> direct = absent.getOrDefault(caller.origin(), List.of());
    int asOptional =
        node.optional().stream().mapToInt(module -> likeness(module, words)).max().orElse(-1);
    // A jar may also use what it gets through others, but that takes better evidence.
    return allAbsent.stream()
        .filter(
            module ->
                likeness(module, words) > Math.max(asOptional, direct.contains(module) ? -1 : 2))
        .max(comparing(module -> likeness(module, words)));
  }

  /** The required dependency that a resolver lost, if one resembles a missing class most. */
  Optional<ModuleId> lostBy(SetJar caller, List<String> missingClasses) {
    return declarations
        .unresolvedOf(caller)
        .filter(this::isAbsent)
        .filter(
            module ->
                missingClasses.stream()
                    .map(Exclusions::words)
                    .anyMatch(
                        words ->
                            likeness(module, words)
                                > declarations.leftToOthersBy(caller).stream()
                                    .mapToInt(other -> likeness(other, words))
                                    .max()
                                    .orElse(0)))
        .filter(module -> !declarations.isCutByAPom(module))
        .findFirst();
  }

  private boolean isAbsent(ModuleId module) {
    return !listed.contains(module) && runtime.namesakesOf(nameOf(module)).findAny().isEmpty();
  }

  private static int likeness(ModuleId module, List<String> classWords) {
    return (int)
        Stream.concat(words(module.group()).stream(), words(module.artifact()).stream())
            .filter(
                word ->
                    classWords.stream()
                        .anyMatch(other -> other.startsWith(word) || word.startsWith(other)))
            .count();
  }

  private static List<String> words(String name) {
    return WORD_BREAK
        .splitAsStream(name.toLowerCase(Locale.ROOT))
        .filter(word -> word.length() > 2 && !EMPTY_WORDS.contains(word))
        .toList();
  }

  private static JarName nameOf(ModuleId module) {
    return new JarName(module.group(), module.artifact(), "");
  }
}
