package dev.jarferry.resolve;

import dev.jarferry.io.Poms;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Jar;
import dev.jarferry.model.RepoPath;
import dev.jarferry.resolve.SparkClosure.Lost;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.ivy.core.module.descriptor.DependencyArtifactDescriptor;
import org.apache.ivy.core.module.descriptor.DependencyDescriptor;
import org.apache.ivy.core.module.descriptor.ModuleDescriptor;
import org.apache.ivy.core.resolve.IvyNode;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DistributionManagement;
import org.apache.maven.model.Model;
import org.apache.maven.model.Relocation;
import org.jspecify.annotations.Nullable;

/**
 * Finds the jars that the POMs ask for and that Ivy drops without an error. Spark 3.5 has Ivy 2.5.1
 * and Spark 4.0 has 2.5.3, which drop different ones, so a jar counts if either may.
 */
final class LostJars {
  private static final String MAIN = "";

  private final IvyGraph graph;
  private final Map<RepoPath, Path> read;
  private final Set<Jar> resolved;
  private final Map<Jar, Lost> lost = new LinkedHashMap<>();

  private LostJars(IvyGraph graph, Map<RepoPath, Path> read) {
    this.graph = graph;
    this.read = read;
    this.resolved = Set.copyOf(graph.jars());
  }

  static List<Lost> find(IvyGraph graph, Map<RepoPath, Path> read) {
    LostJars finder = new LostJars(graph, read);
    finder.findAmongClassifiers();
    for (IvyNode node : graph.winners()) {
      IvyGraph.coordinate(node.getResolvedId()).ifPresent(finder::findInPom);
    }
    return List.copyOf(finder.lost.values());
  }

  private void findAmongClassifiers() {
    Map<Coordinate, SortedMap<String, Boolean>> asked = new LinkedHashMap<>();
    List<ModuleDescriptor> callers =
        Stream.concat(
                Stream.of(graph.request()), graph.winners().stream().map(IvyNode::getDescriptor))
            .toList();
    for (DependencyDescriptor dependency :
        callers.stream().flatMap(caller -> graph.followed(caller).stream()).toList()) {
      String version = dependency.getDependencyRevisionId().getRevision();
      graph
          .winnerOf(dependency.getDependencyRevisionId())
          .flatMap(winner -> IvyGraph.coordinate(winner.getResolvedId()))
          .ifPresent(
              winner -> {
                boolean ofTheWinner =
                    version.equals(winner.version()) || Coordinate.isDynamic(version);
                classifiers(dependency)
                    .forEach(
                        classifier ->
                            asked
                                .computeIfAbsent(winner, key -> new TreeMap<>())
                                .merge(classifier, ofTheWinner, Boolean::logicalOr));
              });
    }
    asked.forEach(
        (module, classifiers) ->
            classifiers.forEach(
                (classifier, ofTheWinner) -> {
                  if (classifier.equals(MAIN) && classifiers.size() > 1) {
                    add(module, MAIN, "the module is needed both with and without a classifier");
                  } else if (!classifier.equals(MAIN)
                      && !resolved.contains(Jar.of(module, classifier))) {
                    add(
                        module,
                        classifier,
                        ofTheWinner
                            ? "Ivy drops this classifier"
                            : "it was asked of a version that is evicted");
                  }
                }));
  }

  private static List<String> classifiers(DependencyDescriptor dependency) {
    List<DependencyArtifactDescriptor> artifacts =
        List.of(dependency.getDependencyArtifacts(SparkRules.REQUIRED.toArray(String[]::new)));
    return artifacts.isEmpty()
        ? List.of(MAIN)
        : artifacts.stream()
            .filter(artifact -> artifact.getExt().equals("jar"))
            .map(IvyGraph::classifier)
            .toList();
  }

  /** Ivy forgets these two while it parses, so only the POM itself shows them. */
  private void findInPom(Coordinate module) {
    pom(module)
        .ifPresent(
            pom -> {
              for (Dependency dependency : pom.getDependencies()) {
                if (isOnItself(dependency, module)
                    && MavenRun.isRequired(dependency)
                    && dependency.getType().equals("jar")
                    && dependency.getClassifier() != null
                    && !dependency.getClassifier().contains("${")
                    && !resolved.contains(Jar.of(module, dependency.getClassifier()))) {
                  add(
                      module,
                      dependency.getClassifier(),
                      "Ivy ignores a module's dependency on its own classifiers");
                }
              }
            });
    Coordinate target = module;
    Set<Coordinate> seen = new HashSet<>();
    while (seen.add(target)) {
      target = relocatedVersion(target).orElse(target);
    }
    if (!target.equals(module)) {
      add(
          target,
          MAIN,
          "Ivy cannot follow the relocation of version " + module.version() + " to it");
    }
  }

  private Optional<Coordinate> relocatedVersion(Coordinate module) {
    return pom(module)
        .map(Model::getDistributionManagement)
        .map(DistributionManagement::getRelocation)
        .filter(
            to ->
                isSame(to.getGroupId(), module.group())
                    && isSame(to.getArtifactId(), module.artifact()))
        .map(Relocation::getVersion)
        .flatMap(version -> Coordinate.ifValid(module.group(), module.artifact(), version));
  }

  private static boolean isOnItself(Dependency dependency, Coordinate module) {
    return isSame(dependency.getGroupId(), module.group())
        && isSame(dependency.getArtifactId(), module.artifact());
  }

  private static boolean isSame(@Nullable String written, String own) {
    return written == null
        || written.equals(own)
        || written.matches("\\$\\{(project|pom)\\.(groupId|artifactId)}");
  }

  private Optional<Model> pom(Coordinate module) {
    return Optional.ofNullable(read.get(module.pom()))
        .flatMap(file -> Poms.readIfItMentions(file, "<classifier", "<relocation"));
  }

  private void add(Coordinate module, String classifier, String why) {
    lost.putIfAbsent(Jar.of(module, classifier), new Lost(Jar.of(module, classifier), why));
  }
}
