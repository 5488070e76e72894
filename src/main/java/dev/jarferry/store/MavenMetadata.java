package dev.jarferry.store;

import static java.util.Comparator.comparing;

import dev.jarferry.io.Poms;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.RepoPath;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.maven.artifact.repository.metadata.Metadata;
import org.apache.maven.artifact.repository.metadata.Plugin;
import org.apache.maven.artifact.repository.metadata.Versioning;
import org.apache.maven.artifact.repository.metadata.io.xpp3.MetadataXpp3Writer;
import org.apache.maven.artifact.versioning.ComparableVersion;
import org.apache.maven.model.Model;

/** Generates {@code maven-metadata.xml}. It has no time in it, so equal lists give equal bytes. */
public final class MavenMetadata {
  public static final Comparator<String> VERSION_ORDER = comparing(ComparableVersion::new);

  private MavenMetadata() {}

  /**
   * The versions that may be listed, oldest first. An evicted version has only its POM here, and a
   * range that selected it would fail.
   */
  public static List<String> resolvable(
      Collection<Coordinate> candidates, Function<RepoPath, Optional<Path>> files) {
    return candidates.stream()
        .distinct()
        .filter(
            version ->
                files
                    .apply(version.pom())
                    .filter(pom -> files.apply(version.jar()).isPresent() || needsNoJar(pom))
                    .isPresent())
        .map(Coordinate::version)
        .sorted(VERSION_ORDER.thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** The metadata for {@code versions}, which are oldest first and not empty. */
  public static byte[] render(ModuleId module, List<String> versions) {
    return render(module, versions, Map.of()).orElseThrow();
  }

  /** The same with {@link PluginPrefixes}; empty if there is nothing to list. */
  public static Optional<byte[]> render(
      ModuleId module, List<String> versions, Map<String, String> prefixes) {
    if (versions.isEmpty() && prefixes.isEmpty()) {
      return Optional.empty();
    }
    Metadata metadata = new Metadata();
    if (!versions.isEmpty()) {
      Versioning versioning = new Versioning();
      versioning.setVersions(versions);
      versioning.setLatest(versions.get(versions.size() - 1));
      versioning.setRelease(versioning.getLatest());
      metadata.setGroupId(module.group());
      metadata.setArtifactId(module.artifact());
      metadata.setVersioning(versioning);
    }
    prefixes.forEach(
        (artifact, prefix) -> {
          Plugin plugin = new Plugin();
          plugin.setPrefix(prefix);
          plugin.setArtifactId(artifact);
          metadata.addPlugin(plugin);
        });
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      new MetadataXpp3Writer().write(out, metadata);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return Optional.of(out.toByteArray());
  }

  /** The metadata of a repository that holds only {@code files} of these versions. */
  public static Optional<byte[]> of(
      ModuleId module, Collection<Coordinate> versions, Function<RepoPath, Optional<Path>> files) {
    return render(
        module,
        resolvable(
            versions.stream()
                .filter(
                    version ->
                        version.artifact().equals(module.artifact())
                            && version.group().equals(module.group()))
                .toList(),
            files),
        PluginPrefixes.in(module, versions.stream(), files));
  }

  /** The modules in whose metadata these versions are listed. */
  public static List<ModuleId> listing(
      Collection<Coordinate> versions, Function<RepoPath, Optional<Path>> files) {
    return Stream.concat(
            versions.stream().map(Coordinate::module),
            PluginPrefixes.listsOf(versions.stream(), files).stream())
        .distinct()
        .toList();
  }

  /** Whether the POM is all there is to its version. */
  public static boolean needsNoJar(Path pom) {
    return Poms.isPomOnly(pom)
        || Poms.readIfItMentions(pom, "<relocation").filter(MavenMetadata::isRelocated).isPresent();
  }

  private static boolean isRelocated(Model model) {
    return model.getDistributionManagement() != null
        && model.getDistributionManagement().getRelocation() != null;
  }
}
