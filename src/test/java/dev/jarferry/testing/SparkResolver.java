package dev.jarferry.testing;

import static java.util.stream.Collectors.joining;

import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Runs with Spark's jars and makes the call that spark-submit makes. The arguments are a scratch
 * folder and then any number of triples: repository, packages, excludes. Each gets one line.
 */
public final class SparkResolver {
  private static final String SETTINGS =
      """
      <ivysettings>
        <property name="ivy.maven.lookup.sources" value="false"/>
        <property name="ivy.maven.lookup.javadoc" value="false"/>
        <settings defaultResolver="only"/>
        <resolvers>
          <ibiblio name="only" m2compatible="true" descriptor="required" root="%s"/>
        </resolvers>
      </ivysettings>
      """;

  private SparkResolver() {}

  public static void main(String[] args) throws Exception {
    PrintStream out = System.out;
    System.setOut(System.err);
    for (int i = 1; i < args.length; i += 3) {
      Path ivyHome = Files.createTempDirectory(Files.createDirectories(Path.of(args[0])), "ivy");
      try {
        out.println(resolve(args[i], args[i + 1], args[i + 2], ivyHome));
      } catch (java.lang.reflect.InvocationTargetException e) {
        System.err.println(e.getCause());
        out.println("FAILS");
      }
    }
  }

  private static String resolve(String repository, String packages, String excludes, Path ivyHome)
      throws Exception {
    Path settings =
        Files.writeString(ivyHome.resolve("ivysettings.xml"), SETTINGS.replace("%s", repository));
    Class<?> option = Class.forName("scala.Option");
    Object paths =
        Class.forName("org.apache.spark.util.DependencyUtils")
            .getMethod(
                "resolveMavenDependencies",
                boolean.class,
                String.class,
                String.class,
                String.class,
                String.class,
                option)
            .invoke(
                null,
                true,
                excludes,
                packages,
                null,
                ivyHome.toString(),
                option.getMethod("apply", Object.class).invoke(null, settings.toString()));
    String lines =
        (String) paths.getClass().getMethod("mkString", String.class).invoke(paths, "\n");
    return lines
        .lines()
        .map(path -> Path.of(path).getFileName().toString())
        .distinct()
        .sorted()
        .collect(joining(","));
  }
}
