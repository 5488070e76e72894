package dev.jarferry.bundle;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.io.Poms;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Graph;
import dev.jarferry.model.Lock;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.StoredFile;
import dev.jarferry.store.Repository;
import java.util.List;
import java.util.Map;
import org.apache.maven.model.Model;
import org.apache.maven.model.Parent;

/** The licences of a lock's versions, as their POMs state or inherit them. */
public final class Licenses {
  private static final int MAX_PARENTS = 32;

  private final Map<Coordinate, Graph.Node> nodes;
  private final Map<RepoPath, StoredFile> files;
  private final Repository repository;

  public Licenses(Lock lock, Repository repository) {
    this.nodes = lock.graph().byCoordinate();
    this.files = lock.filesByPath();
    this.repository = repository;
  }

  /** The lock records those of Spark's closure; any other version's are read from its POM. */
  public List<Graph.License> of(Coordinate version) {
    Graph.Node node = nodes.get(version);
    return node != null && node.evictedBy() == null
        ? node.licenses()
        : read(version.pom(), MAX_PARENTS);
  }

  private List<Graph.License> read(RepoPath path, int parentsLeft) {
    Model pom = files.containsKey(path) ? Poms.read(repository.locate(path)).orElse(null) : null;
    if (pom == null) {
      return List.of();
    }
    Parent parent = pom.getParent();
    if (pom.getLicenses().isEmpty() && parent != null && parentsLeft > 0) {
      return Coordinate.ifValid(parent.getGroupId(), parent.getArtifactId(), parent.getVersion())
          .map(found -> read(found.pom(), parentsLeft - 1))
          .orElse(List.of());
    }
    return pom.getLicenses().stream()
        .map(
            license ->
                new Graph.License(
                    requireNonNullElse(license.getName(), ""),
                    requireNonNullElse(license.getUrl(), "")))
        .toList();
  }
}
