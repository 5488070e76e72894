package dev.jarferry.verdict;

import static java.util.stream.Collectors.groupingBy;

import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.Linkage;
import dev.jarferry.linker.Requested;
import dev.jarferry.linker.SetJar;
import dev.jarferry.model.CheckReport.Reference;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Lock;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Verdict;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.Names;
import dev.jarferry.runtime.RuntimeJar;
import dev.jarferry.store.MavenMetadata;
import dev.jarferry.verdict.Cause.Conflict;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The causes that show in versions: of Scala, of Java, and of libraries that the runtime has too.
 */
final class VersionCauses {
  private final ClassPath classPath;
  private final Requested requested;
  private final Lock lock;

  VersionCauses(ClassPath classPath, Requested requested, Lock lock) {
    this.classPath = classPath;
    this.requested = requested;
    this.lock = lock;
  }

  /** Whether it was built for a Scala that the runtime's library does not serve. */
  boolean hasWrongScala(SetJar jar) {
    String runtime = classPath.runtime().index().scala();
    // Scala 3 runs on the library of Scala 2.13.
    return runtime != null
        && jar.name()
            .scala()
            .filter(
                built -> !built.equals(runtime) && !(built.equals("3") && runtime.equals("2.13")))
            .isPresent();
  }

  List<Cause> scala(Linkage linkage) {
    String runtime = classPath.runtime().index().scala();
    Map<String, List<SetJar>> byScala =
        classPath.jars().stream()
            .filter(this::hasWrongScala)
            .collect(
                groupingBy(
                    jar -> jar.name().scala().orElseThrow(), TreeMap::new, Collectors.toList()));
    List<Cause> causes = new ArrayList<>();
    byScala.forEach(
        (built, jars) ->
            causes.add(
                new Cause(
                    "scala-" + built,
                    Verdict.BREAKS,
                    "%s: built for Scala %s, and the runtime has Scala %s"
                        .formatted(Cause.few(jars.stream()), built, runtime),
                    Cause.modulesOf(jars.stream()),
                    Stream.concat(linkage.mismatches.stream(), linkage.missingClasses.stream())
                        .filter(
                            site ->
                                jars.contains(site.jar())
                                    && site.use().owner().startsWith("scala/"))
                        .map(Linkage.Site::reference)
                        .toList(),
                    "use the builds for Scala %s, such as %s_%s"
                        .formatted(runtime, jars.get(0).name().library(), runtime),
                    List.of())));
    return causes;
  }

  List<Cause> java(Linkage linkage) {
    Map<String, SetJar> classes = linkage.tooNew;
    if (classes.isEmpty()) {
      return List.of();
    }
    int needed =
        classes.entrySet().stream()
            .mapToInt(held -> held.getValue().read(held.getKey()).java())
            .max()
            .orElseThrow();
    List<ModuleId> modules = Cause.modulesOf(classes.values().stream());
    return List.of(
        new Cause(
            "java-" + needed + "-" + classes.values().iterator().next().name().library(),
            Verdict.BREAKS,
            "%s: compiled for Java %d, and the runtime has Java %d"
                .formatted(Cause.few(classes.values().stream()), needed, classPath.java()),
            modules,
            classes.entrySet().stream()
                .map(
                    held ->
                        new Reference(
                            Names.dotted(held.getKey()),
                            "Java " + held.getValue().read(held.getKey()).java()))
                .toList(),
            "use a release for Java %d; if the cluster has a newer Java, say so with jarferry runtime add --java"
                .formatted(classPath.java()),
            List.of()));
  }

  /** Requested libraries whose place the runtime's version takes. */
  List<Cause> replaced(Linkage linkage) {
    List<Cause> causes = new ArrayList<>();
    for (SetJar jar : requested.jars()) {
      if (!requested.isVisible(jar, linkage.moved)
          && !hasWrongScala(jar)
          && !jar.classes().isEmpty()) {
        RuntimeJar winner = requested.counterpartOf(jar).orElseThrow();
        if (!isSameRelease(jar.name(), winner.name())) {
          causes.add(replaced(jar.name(), jar.origin().module(), winner, withItsCore(jar)));
        }
      }
    }
    // Spark's resolver drops Spark's own modules and Scala's library, even as roots.
    for (Coordinate root : lock.definition().packages()) {
      JarName name = JarName.of(root, "");
      if (lock.closure().stream()
          .noneMatch(jar -> jar.coordinate().module().equals(root.module()))) {
        classPath
            .runtime()
            .namesakesOf(name)
            .findFirst()
            .filter(winner -> !isSameRelease(name, winner.name()))
            .ifPresent(winner -> causes.add(replaced(name, root.module(), winner, List.of())));
      }
    }
    return causes;
  }

  /** Dependencies that give way to an older version of which only the name is known. */
  List<Cause> unverified(Linkage linkage) {
    List<Cause> causes = new ArrayList<>();
    for (SetJar jar : linkage.reachedJars) {
      if (requested.jars().contains(jar) || requested.isVisible(jar, linkage.moved)) {
        continue;
      }
      RuntimeJar winner = requested.counterpartOf(jar).orElseThrow();
      if (winner.classes() == null
          && MavenMetadata.VERSION_ORDER.compare(winner.name().version(), jar.name().version())
              < 0) {
        causes.add(
            new Cause(
                "unverified-" + jar.name().library(),
                Verdict.REPLACED,
                "%s gives way to the runtime's older %s, whose classes this fingerprint does not know"
                    .formatted(jar, winner.name().version()),
                List.of(jar.origin().module()),
                List.of(),
                "check against a fingerprint made with --spark-home",
                List.of(new Conflict(jar, winner))));
      }
    }
    return causes;
  }

  /** A library that lives inside a sibling's package would be half replaced without it. */
  private List<Conflict> withItsCore(SetJar library) {
    return classPath.jars().stream()
        .filter(jar -> jar.equals(library) || isCoreOf(library, jar))
        .flatMap(
            jar -> requested.counterpartOf(jar).map(winner -> new Conflict(jar, winner)).stream())
        .toList();
  }

  private static boolean isCoreOf(SetJar library, SetJar other) {
    return other.origin().group().equals(library.origin().group())
        && other.origin().version().equals(library.origin().version())
        && library.packages().stream().map(Names::packageOf).anyMatch(other.packages()::contains);
  }

  private static Cause replaced(
      JarName name, ModuleId module, RuntimeJar winner, List<Conflict> conflicts) {
    return new Cause(
        "replaced-" + name.library(),
        Verdict.REPLACED,
        "%s was asked for, but the runtime's %s loads first and runs instead"
            .formatted(name, winner.name()),
        List.of(module),
        List.of(),
        "ask for the runtime's version, " + winner.name().version(),
        conflicts);
  }

  /** The runtime may have a variant of the release, such as its "core" or "shaded" jar. */
  private static boolean isSameRelease(JarName wanted, JarName other) {
    return other.version().equals(wanted.version())
        || other.version().matches(Pattern.quote(wanted.version()) + "(-[a-z]+)+");
  }
}
