package dev.jarferry.resolve;

import dev.jarferry.model.Assembly;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.ModulePattern;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.ivy.core.module.descriptor.DefaultDependencyDescriptor;
import org.apache.ivy.core.module.descriptor.DefaultExcludeRule;
import org.apache.ivy.core.module.descriptor.DefaultModuleDescriptor;
import org.apache.ivy.core.module.descriptor.DependencyDescriptor;
import org.apache.ivy.core.module.descriptor.ModuleDescriptor;
import org.apache.ivy.core.module.id.ArtifactId;
import org.apache.ivy.core.module.id.ModuleRevisionId;
import org.apache.ivy.plugins.matcher.AbstractPatternMatcher;
import org.apache.ivy.plugins.matcher.Matcher;
import org.apache.ivy.plugins.matcher.PatternMatcher;

/** The question that Spark puts to Ivy for {@code spark.jars.packages}. */
final class SparkRules {
  static final String CONFIGURATION = "default";

  /** The scopes whose dependencies are needed at run time. */
  static final List<String> REQUIRED = List.of("compile", "runtime");

  /** Spark never fetches these, because it is made of them. */
  static final List<ModulePattern> ALWAYS_EXCLUDED =
      Stream.concat(
              Stream.of("*:scala-library"),
              Stream.of(
                      "catalyst",
                      "core",
                      "graphx",
                      "kvstore",
                      "launcher",
                      "mllib",
                      "mllib-local",
                      "network-common",
                      "network-shuffle",
                      "repl",
                      "sketch",
                      "sql",
                      "streaming",
                      "tags",
                      "unsafe")
                  .map(part -> "org.apache.spark:spark-" + part + "_*"))
          .map(ModulePattern::parse)
          .toList();

  /** Ivy's own compiles its expression anew for each of a large graph's million comparisons. */
  private static final PatternMatcher GLOBS =
      new AbstractPatternMatcher(PatternMatcher.GLOB) {
        @Override
        protected Matcher newMatcher(String glob) {
          return new Matcher() {
            @Override
            public boolean matches(String text) {
              return isExact() ? text.equals(glob) : FilenameUtils.wildcardMatch(text, glob);
            }

            @Override
            public boolean isExact() {
              return !glob.contains("*") && !glob.contains("?");
            }
          };
        }
      };

  private SparkRules() {}

  static ModuleDescriptor request(List<Coordinate> roots, List<ModulePattern> excludes) {
    DefaultModuleDescriptor request =
        DefaultModuleDescriptor.newDefaultInstance(
            ModuleRevisionId.newInstance(Assembly.GROUP, "request", "1"));
    request.setDefaultConf(CONFIGURATION);
    for (Coordinate root : roots) {
      DefaultDependencyDescriptor dependency =
          new DefaultDependencyDescriptor(
              ModuleRevisionId.newInstance(root.group(), root.artifact(), root.version()),
              false,
              false);
      dependency.addDependencyConfiguration(CONFIGURATION, CONFIGURATION + "(runtime)");
      request.addDependency(dependency);
    }
    Stream.concat(ALWAYS_EXCLUDED.stream(), excludes.stream())
        .forEach(
            pattern -> {
              ArtifactId id =
                  new ArtifactId(
                      org.apache.ivy.core.module.id.ModuleId.newInstance(
                          pattern.group(), pattern.artifact()),
                      "*",
                      "*",
                      "*");
              DefaultExcludeRule rule = new DefaultExcludeRule(id, GLOBS, null);
              rule.addConfiguration(CONFIGURATION);
              request.addExcludeRule(rule);
            });
    return request;
  }

  /** Whether a POM's dependency is needed at run time. */
  static boolean isRequired(DependencyDescriptor dependency) {
    return Stream.of(dependency.getModuleConfigurations()).anyMatch(REQUIRED::contains);
  }
}
