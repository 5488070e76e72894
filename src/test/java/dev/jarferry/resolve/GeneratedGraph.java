package dev.jarferry.resolve;

import static dev.jarferry.testing.TestRepository.dependencies;
import static dev.jarferry.testing.TestRepository.dependency;
import static dev.jarferry.testing.TestRepository.gav;
import static dev.jarferry.testing.TestRepository.tag;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.testing.TestRepository;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A random graph of modules. What each one needs is drawn first, and only then spelt in one of the
 * many ways that POMs have. So the right answer is known without reading a POM.
 */
final class GeneratedGraph {
  private static final int MODULES = 8;
  private static final List<String> VERSIONS = List.of("1", "2");

  /** It has no jar and one version, and only gathers others. */
  private static final String GATHERER = "m3";

  private final String group;
  private final List<String> roots = new ArrayList<>();
  private final String excluded;

  private final Random random;
  private final Map<String, List<Edge>> edges = new HashMap<>();

  /** Where an edge is declared, in the order in which Maven lists them. */
  private enum Place {
    OWN,
    PROFILE,
    PARENT,
    ON_WINDOWS
  }

  private record Edge(
      String module,
      String version,
      String classifier,
      String scope,
      boolean optional,
      Place place,
      String excludes) {
    boolean required() {
      return place != Place.ON_WINDOWS
          && !optional
          && List.of("compile", "runtime").contains(scope);
    }
  }

  GeneratedGraph(int seed, Path folder) {
    random = new Random(new SplittableRandom(seed).nextLong());
    group = "org.example.g" + seed;
    TestRepository repository = new TestRepository(folder, group);
    for (int index = 0; index < MODULES; index++) {
      for (String version : ("m" + index).equals(GATHERER) ? List.of("1") : VERSIONS) {
        publish(repository, index, version);
      }
    }
    roots.add("m0:" + any("1", "2"));
    if (oneIn(2)) {
      roots.add(any("m1:1", "m2:1", "m2:2"));
    }
    excluded = oneIn(3) ? any("m4", "m5", "m6") : "none";
  }

  String packages() {
    return roots.stream().map(root -> group + ":" + root).collect(joining(","));
  }

  String excludes() {
    return group + ":" + excluded;
  }

  /**
   * Each jar, as {@code module:classifier}, that is required if these versions are used. Below a
   * file, the exclusions of the nearest way to it count, and of equally near ones the first.
   */
  Set<String> required(Map<String, String> versions) {
    Map<String, Set<String>> banned = new HashMap<>();
    List<String> reached = new ArrayList<>();
    for (String root : roots) {
      reached.add(root.replaceFirst(":.*", ":"));
      banned.put(root.replaceFirst(":.*", ":"), Set.of(excluded));
    }
    for (int next = 0; next < reached.size(); next++) {
      String module = reached.get(next).replaceFirst(":.*", "");
      Set<String> here = banned.get(reached.get(next));
      for (Edge edge : edges.get(module + ":" + versions.getOrDefault(module, "1"))) {
        String file = edge.module() + ":" + edge.classifier();
        if (edge.required()
            && !here.contains(edge.module())
            && !here.contains("*")
            && !reached.contains(file)) {
          reached.add(file);
          banned.put(
              file, Stream.concat(here.stream(), Stream.of(edge.excludes())).collect(toSet()));
        }
      }
    }
    return reached.stream().filter(file -> !file.startsWith(GATHERER)).collect(toSet());
  }

  private void publish(TestRepository repository, int index, String version) {
    String name = "m" + index + ":" + version;
    Spelling pom = new Spelling();
    List<Edge> own = new ArrayList<>();
    for (int target = index + 1; target < MODULES; target++) {
      String module = "m" + target;
      String wanted = module.equals(GATHERER) ? "1" : any("1", "2");
      for (String classifier :
          module.equals(GATHERER) ? List.of(any("", "pom")) : List.of("", "native", "tests")) {
        if (oneIn(classifier.matches("|pom") ? 2 : 10)) {
          own.add(
              new Edge(
                  module,
                  wanted,
                  classifier,
                  any("compile", "compile", "compile", "runtime", "runtime", "provided", "test"),
                  oneIn(10),
                  oneIn(2) ? Place.OWN : any(Place.values()),
                  oneIn(4) ? any("*", "m5", "m6", "m7") : ""));
        }
      }
    }
    if (oneIn(4)) {
      pom.declared.add("scala-library:0-never-published");
    }
    own.forEach(
        edge ->
            pom.spell(
                edge,
                own.stream()
                    .noneMatch(
                        other ->
                            other.module().equals(edge.module())
                                && other.classifier().equals("tests"))));
    own.sort(comparing(Edge::place));
    edges.put(name, own);
    pom.publish(repository, name);
  }

  /** The parts of one module's POM, of its parent and of its BOM. */
  private final class Spelling {
    final List<String> declared = new ArrayList<>();
    final List<String> inherited = new ArrayList<>();
    final List<String> inProfile = new ArrayList<>();
    final List<String> onWindows = new ArrayList<>();
    final List<String> managed = new ArrayList<>();
    final List<String> managedByParent = new ArrayList<>();
    final List<String> managedByBom = new ArrayList<>();
    final Map<String, String> properties = new TreeMap<>();

    void spell(Edge edge, boolean testJarIsFree) {
      String kind =
          switch (edge.classifier()) {
            case "tests" -> tag("type", "test-jar");
            case "native" -> tag("classifier", "native");
            default -> tag("type", edge.classifier());
          };
      String scope = edge.scope().equals("compile") && oneIn(2) ? "" : tag("scope", edge.scope());
      String exclusions =
          edge.excludes().isEmpty()
              ? ""
              : tag(
                  "exclusions",
                  tag(
                      "exclusion",
                      gav(edge.excludes().equals("*") ? "*:*:" : edge.excludes() + ":")));
      String version = edge.version();
      if (oneIn(2)) {
        List<String> management = any(managed, managedByParent, managedByBom);
        boolean all = oneIn(2);
        management.add(
            dependency(edge.module() + ":" + version, kind, all ? scope + exclusions : ""));
        if (testJarIsFree && oneIn(2)) {
          management.add(
              dependency(
                  edge.module() + ":" + version, tag("type", "test-jar"), tag("scope", "test")));
        }
        version = "";
        scope = all ? "" : scope;
        exclusions = all ? "" : exclusions;
      } else if (oneIn(3)) {
        properties.put(edge.module() + ".version", version);
        version = "${" + edge.module() + ".version}";
      }
      Map.of(
              Place.OWN,
              declared,
              Place.PROFILE,
              inProfile,
              Place.PARENT,
              inherited,
              Place.ON_WINDOWS,
              onWindows)
          .get(edge.place())
          .add(
              dependency(
                  edge.module() + ":" + version,
                  kind,
                  scope,
                  exclusions,
                  edge.optional() ? tag("optional", "true") : ""));
    }

    void publish(TestRepository repository, String name) {
      repository.module("bom-" + name).pomOnly().managing(array(managedByBom)).publish();
      (oneIn(2) ? managed : managedByParent)
          .add(dependency("bom-" + name, tag("type", "pom"), tag("scope", "import")));
      repository
          .module("parent-" + name, array(inherited))
          .pomOnly()
          .managing(array(managedByParent))
          .xml(properties(version -> "1"))
          .publish();
      TestRepository.Draft module =
          repository
              .module(name, array(declared))
              .parent("parent-" + name)
              .managing(array(managed))
              .xml(properties(version -> version))
              .xml(
                  tag(
                      "profiles",
                      profile(
                          "on",
                          any(
                              tag("activeByDefault", "true"),
                              tag("os", tag("family", "unix")),
                              tag("property", tag("name", "!unset"))),
                          inProfile),
                      profile("off", tag("os", tag("family", "windows")), onWindows)));
      (name.startsWith(GATHERER) ? module.pomOnly() : module.jars("", "native", "tests")).publish();
    }

    private String properties(UnaryOperator<String> value) {
      return tag(
          "properties",
          properties.entrySet().stream()
              .map(one -> tag(one.getKey(), value.apply(one.getValue())))
              .collect(joining()));
    }
  }

  private static String profile(String id, String activation, List<String> needs) {
    return tag("profile", tag("id", id), tag("activation", activation), dependencies(array(needs)));
  }

  private static String[] array(List<String> items) {
    return items.toArray(String[]::new);
  }

  private boolean oneIn(int chances) {
    return random.nextInt(chances) == 0;
  }

  @SafeVarargs
  private <T> T any(T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
