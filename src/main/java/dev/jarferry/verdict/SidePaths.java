package dev.jarferry.verdict;

import static java.util.stream.Collectors.toSet;

import dev.jarferry.io.Poms;
import dev.jarferry.linker.Hierarchy;
import dev.jarferry.linker.Linkage.Site;
import dev.jarferry.linker.SetJar;
import dev.jarferry.model.RepoPath;
import dev.jarferry.runtime.Names;
import dev.jarferry.runtime.RuntimeJar;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.maven.model.Dependency;

/**
 * Recognises calls that would fail, but lie off the path of a library that is otherwise at home on
 * the runtime. No other version repairs them, so they qualify a verdict and do not decide it.
 */
final class SidePaths {
  /** A library that meets a shaded signature in more places than this depends on it. */
  private static final int FEW_SITES = 4;

  private final Function<RepoPath, Path> files;
  private final Map<SetJar, Set<String>> optional = new HashMap<>();

  SidePaths(Function<RepoPath, Path> files) {
    this.files = files;
  }

  /** Whether the caller's POM calls {@code library} optional, which provided is not. */
  boolean isOptional(SetJar caller, RuntimeJar library) {
    return !library.isPlatform()
        && optional
            .computeIfAbsent(caller, this::optionalArtifacts)
            .contains(library.name().artifact());
  }

  /** Whether each member is there, but with a type that only one of the two sides has shaded. */
  boolean differOnlyInShading(List<Site> sites, Hierarchy hierarchy) {
    return sites.size() <= FEW_SITES
        && sites.stream()
            .map(Site::use)
            .allMatch(
                use ->
                    hierarchy.of(use.owner()).stream()
                        .flatMap(lineage -> lineage.types().stream())
                        .flatMap(type -> type.shape().members().stream())
                        .anyMatch(member -> isShadedTwin(member, use.member())));
  }

  private static boolean isShadedTwin(String one, String other) {
    if (one.equals(other) || !withoutTypes(one).equals(withoutTypes(other))) {
      return false;
    }
    List<String> these = Names.typesIn(one);
    List<String> those = Names.typesIn(other);
    return IntStream.range(0, these.size())
        .allMatch(
            at ->
                ("/" + these.get(at)).endsWith("/" + those.get(at))
                    || those.get(at).endsWith("/" + these.get(at)));
  }

  private static String withoutTypes(String member) {
    int descriptor = member.lastIndexOf(' ') + 1;
    return member.substring(0, descriptor)
        + member.substring(descriptor).replaceAll("L[^;]+;", "L;");
  }

  private Set<String> optionalArtifacts(SetJar jar) {
    return Poms.read(files.apply(jar.origin().pom())).stream()
        .flatMap(pom -> pom.getDependencies().stream())
        .filter(dependency -> dependency.isOptional() && !"provided".equals(dependency.getScope()))
        .map(Dependency::getArtifactId)
        .collect(toSet());
  }
}
