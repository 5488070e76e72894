package dev.jarferry.app.versions;

import static java.util.Comparator.comparing;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Lock;
import dev.jarferry.model.ModuleId;
import dev.jarferry.resolve.PublishedPoms;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.RuntimeIndex;
import dev.jarferry.runtime.RuntimeJar;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A module is released together with one that the runtime has, so it must take that one's version.
 * That is so if the runtime has the module itself, if both are parts of one platform, or if the
 * module depends on the other in its own version and shares the first word of its name.
 *
 * @param own the runtime's jar
 * @param version the module's release that belongs to it
 * @param always whether that holds for every release, whatever its POM says
 */
record Kinship(JarName own, String version, boolean always, boolean isPlatform) {
  private static final Pattern WHOLE_VERSION = Pattern.compile("\\d+\\.\\d+\\.\\d.*");

  /** {@code versions} are the module's, newest first. */
  static Optional<Kinship> find(
      ModuleId module, List<String> versions, RuntimeIndex runtime, PublishedPoms poms) {
    Optional<String> platform =
        Stream.of(Platform.values())
            .filter(one -> one.owns(module.group(), module.artifact()))
            .flatMap(one -> one.versionIn(runtime).stream())
            .findFirst();
    JarName name = new JarName(module.group(), module.artifact(), "");
    return runtime.jars().stream()
        .filter(jar -> jar.name().stem().equals(name.stem()))
        .filter(jar -> platform.isEmpty() || platform.get().equals(jar.name().version()))
        .sorted(comparing((RuntimeJar jar) -> !jar.name().isSameModule(name)))
        .flatMap(
            jar ->
                releaseOf(jar.name().version(), versions)
                    .map(
                        version ->
                            new Kinship(
                                jar.name(),
                                version,
                                platform.isPresent() || jar.name().isSameModule(name),
                                jar.isPlatform()))
                    .stream())
        .filter(
            kinship ->
                poms.has(module.at(kinship.version))
                    && kinship.binds(module.at(kinship.version), poms))
        .findFirst();
  }

  /** Whether {@code release} needs the runtime's jar in the release's own version. */
  boolean binds(Coordinate release, PublishedPoms poms) {
    return always
        || poms.dependenciesOf(release).stream()
            .filter(Fit::isNeeded)
            .anyMatch(
                dependency ->
                    release.version().equals(dependency.getVersion())
                        && own.isSameModule(
                            new JarName(dependency.getGroupId(), dependency.getArtifactId(), "")));
  }

  /** Whether a flat list brings a relocated copy of the runtime's jar, and so is free of it. */
  boolean isMovedIn(Lock lock) {
    return lock.jars().stream()
        .flatMap(jar -> Stream.ofNullable(jar.madeFrom()))
        .flatMap(original -> original.coordinate().stream())
        .anyMatch(original -> own.isSameModule(JarName.of(original, "")));
  }

  String reason() {
    return "released together with the runtime's " + own + ", so it must have that version";
  }

  /** A jar's name may add a classifier or a vendor's number to the public version. */
  private static Optional<String> releaseOf(String installed, List<String> versions) {
    return versions.stream()
        .filter(
            version ->
                installed.equals(version)
                    || ((installed.startsWith(version + "-") || installed.startsWith(version + "."))
                        && WHOLE_VERSION.matcher(version).matches()))
        .max(comparing(String::length));
  }
}
