package dev.jarferry.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What one job or team needs: the content of {@code sets/NAME.toml}.
 *
 * @param packages the roots, in the order in which Spark must be given them
 * @param files own jars and resources; a relative path starts at the set file's folder
 * @param separate whether this is a catalogue, whose packages never share a class path
 * @param export whether the daemon keeps a current bundle
 */
public record SetDefinition(
    List<Coordinate> packages,
    List<ModulePattern> excludes,
    List<String> files,
    List<Client> clients,
    boolean separate,
    @Nullable String runtime,
    boolean relocate,
    @JsonProperty("omit_provided") boolean omitProvided,
    boolean export,
    List<Acceptance> accept) {

  public static final SetDefinition EMPTY =
      new SetDefinition(
          List.of(),
          List.of(),
          List.of(),
          List.of(Client.values()),
          false,
          null,
          false,
          false,
          false,
          List.of());

  /** A resolver that must find all it needs on the closed side. */
  public enum Client {
    SPARK,
    MAVEN
  }

  /** A finding of the runtime check, by its id, that the set's owner has judged harmless. */
  public record Acceptance(String finding, String reason) {}

  public SetDefinition {
    packages = packages.stream().distinct().toList();
    excludes = excludes.stream().distinct().toList();
    files = files.stream().distinct().toList();
    clients = clients.stream().distinct().sorted().toList();
    accept = List.copyOf(accept);
    if (!separate) {
      requireEachModuleOnce(packages);
    } else if (relocate || omitProvided || !files.isEmpty()) {
      throw Failure.invalid(
          "a set with separate = true has no class path, so files, relocate and omit_provided"
              + " cannot apply",
          "put the libraries that run together into a set of their own");
    }
  }

  public static void requireEachModuleOnce(List<Coordinate> packages) {
    Map<ModuleId, Coordinate> seen = new HashMap<>();
    for (Coordinate coordinate : packages) {
      Coordinate other = seen.put(coordinate.module(), coordinate);
      if (other != null && !other.equals(coordinate)) {
        throw Failure.invalid(
            "%s is named twice, as %s and %s, and Spark may then load neither"
                .formatted(coordinate.module(), other.version(), coordinate.version()),
            "keep one version, or use --separate for libraries that never share a class path");
      }
    }
  }

  public SetDefinition withPackages(List<Coordinate> others) {
    return new SetDefinition(
        others,
        excludes,
        files,
        clients,
        separate,
        runtime,
        relocate,
        omitProvided,
        export,
        accept);
  }

  public SetDefinition accepting(Acceptance acceptance) {
    List<Acceptance> all =
        Stream.concat(
                accept.stream().filter(other -> !other.finding().equals(acceptance.finding())),
                Stream.of(acceptance))
            .toList();
    return new SetDefinition(
        packages, excludes, files, clients, separate, runtime, relocate, omitProvided, export, all);
  }

  /** This definition as a lock records it, without what only concerns this machine. */
  public SetDefinition portable() {
    List<String> names = files.stream().map(file -> new File(file).getName()).toList();
    return new SetDefinition(
        packages,
        excludes,
        names,
        clients,
        separate,
        runtime,
        relocate,
        omitProvided,
        false,
        accept);
  }
}
