package dev.jarferry.linker;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Resolves classes and members as the JVM does, for one choice of moved packages. */
public final class Hierarchy {
  private final ClassPath classPath;
  private final Predicate<String> moved;
  private final Map<String, Optional<Lineage>> lineages = new HashMap<>();

  /**
   * A class, then all its supertypes.
   *
   * @param absent the supertypes that are nowhere, and that might declare anything
   */
  public record Lineage(List<Loaded> types, List<String> absent) {
    public Loaded self() {
      return types.get(0);
    }

    public Optional<Loaded> declarerOf(String member) {
      for (Loaded type : member.startsWith("<init>") ? types.subList(0, 1) : types) {
        if (type.shape().members().contains(member)) {
          return Optional.of(type);
        }
      }
      return Optional.empty();
    }
  }

  public Hierarchy(ClassPath classPath, Predicate<String> moved) {
    this.classPath = classPath;
    this.moved = moved;
  }

  public Optional<Lineage> of(String className) {
    return lineages.computeIfAbsent(
        className, name -> classPath.load(name, moved).map(this::lineageOf));
  }

  private Lineage lineageOf(Loaded start) {
    List<Loaded> types = new ArrayList<>(List.of(start));
    List<String> absent = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (int next = 0; next < types.size(); next++) {
      Loaded type = types.get(next);
      for (String name : type.shape().supertypes()) {
        if (seen.add(name)) {
          (type.setJar() != null ? classPath.load(name, moved) : classPath.loadOutsideTheSet(name))
              .ifPresentOrElse(types::add, () -> absent.add(name));
        }
      }
    }
    return new Lineage(types, absent);
  }
}
