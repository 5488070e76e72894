package dev.jarferry.testing;

import static dev.jarferry.testing.TestRepository.tag;

import java.nio.file.Path;
import java.util.List;

/** Real {@code mvn}, which takes libraries from one repository and plugins from the build's own. */
public record Maven(Path home, Path plugins) {
  public static Maven ofTheBuild() {
    return new Maven(
        Path.of(System.getProperty("maven.home")),
        Path.of(System.getProperty("maven.localRepository")));
  }

  /**
   * The command that writes the class path of a project with these dependencies to {@code
   * folder/classpath}.
   */
  public List<String> resolve(Path folder, String repository, String... coordinates) {
    Path pom =
        TestFiles.write(
            folder.resolve("pom.xml"),
            tag(
                "project",
                tag("modelVersion", "4.0.0"),
                TestRepository.gav("org.example:consumer:1"),
                TestRepository.dependencies(coordinates),
                tag(
                    "repositories",
                    tag(
                        "repository",
                        tag("id", "central"),
                        tag("url", repository),
                        tag("releases", tag("checksumPolicy", "fail")))),
                tag(
                    "pluginRepositories",
                    tag(
                        "pluginRepository",
                        tag("id", "central"),
                        tag("url", plugins.toUri().toString()),
                        tag("releases", tag("checksumPolicy", "ignore"))))));
    Path settings = TestFiles.write(folder.resolve("settings.xml"), "<settings/>");
    return List.of(
        home.resolve("bin/mvn").toString(),
        "-B",
        "-f",
        pom.toString(),
        "-s",
        settings.toString(),
        "-Dmaven.repo.local=" + folder.resolve("local"),
        "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
        "-Dmdep.outputFile=" + folder.resolve("classpath"));
  }
}
