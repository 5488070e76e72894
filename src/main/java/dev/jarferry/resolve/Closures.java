package dev.jarferry.resolve;

import dev.jarferry.io.Parallel;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Progress;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetDefinition.Client;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import dev.jarferry.store.Repository;
import dev.jarferry.store.Staging;
import dev.jarferry.upstream.Upstreams;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.maven.model.Dependency;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.model.Model;

/** Resolves a set into a lock, with every file stored or staged. */
public final class Closures {
  /** Roots that are resolved at once. Each waits for the network about as much as it computes. */
  private static final int ROOTS_AT_ONCE = 6;

  private final Repository repository;
  private final Upstreams upstreams;
  private final Staging staging;
  private final Progress progress;

  /**
   * A set, resolved.
   *
   * @param lock has no revision yet, and its flat list is its closure
   * @param left the packages that were left out, with the reason
   */
  public record Resolution(Lock lock, Map<Coordinate, Failure> left) {}

  public Closures(Repository repository, Upstreams upstreams, Staging staging, Progress progress) {
    this.repository = repository;
    this.upstreams = upstreams.cancelledWith(progress);
    this.staging = staging;
    this.progress = progress;
  }

  /**
   * In a catalogue, those of {@code dispensable} that cannot be had are left out. The flat list is
   * the one for version {@code java}.
   */
  public Resolution resolve(
      SetName set, SetDefinition definition, int java, Set<Coordinate> dispensable) {
    progress.step("resolving " + set);
    Map<Coordinate, Failure> left = new ConcurrentHashMap<>();
    try (Gateway gateway = new Gateway(repository, upstreams, staging, progress)) {
      List<Closure> closures =
          fetchAll(gateway, set, definition, OtherJavas.name(java), dispensable, left);
      SetDefinition kept =
          definition.withPackages(
              definition.packages().stream().filter(root -> !left.containsKey(root)).toList());
      Lock lock = Subsets.complete(LockDraft.of(set, kept, closures), closures, gateway, staging);
      warnOfUnverified(
          lock.files().stream().map(StoredFile::path).filter(staging::isUnverified).toList());
      progress.step("replaying " + set + " offline");
      new Replay(lock, staging, gateway.parses(), progress).confirm(closures);
      return new Resolution(lock, left);
    }
  }

  /** The jars that Maven gives a project that depends on {@code roots}, fetched. */
  public List<Jar> mavenClassPath(List<Coordinate> roots) {
    try (Gateway gateway = new Gateway(repository, upstreams, staging, progress)) {
      List<RepoPath> paths =
          new MavenRun(gateway, List.of())
              .resolve(roots, staging.scratch()).downloads().keySet().stream()
                  .filter(RepoPath::isJar)
                  .toList();
      paths.forEach(gateway::prefetch);
      for (RepoPath path : paths) {
        if (gateway.file(path).isEmpty()) {
          throw upstreams.absent(
              path, path.fileName(), "check the version, or add the repository that has it");
        }
      }
      return paths.stream().map(Jar::at).toList();
    }
  }

  /**
   * The dependency management of a POM, with its parents and BOMs applied; none if it is absent.
   */
  public List<Dependency> management(Coordinate module) {
    try (Gateway gateway = new Gateway(repository, upstreams, staging, progress)) {
      EffectivePoms.Pom pom = new EffectivePoms(gateway).whole(module);
      if (pom.model() == null && !pom.read().isEmpty()) {
        throw new Failure(
            Failure.Code.UNRESOLVABLE,
            module + ": " + pom.fault(),
            "add the repository that has its parents and BOMs, or use another version");
      }
      return Optional.ofNullable(pom.model())
          .map(Model::getDependencyManagement)
          .map(DependencyManagement::getDependencies)
          .orElse(List.of());
    }
  }

  /** Fetches those of {@code paths} that exist, and returns them. */
  public List<RepoPath> fetch(Collection<RepoPath> paths) {
    try (Gateway gateway = new Gateway(repository, upstreams, staging, progress)) {
      paths.forEach(gateway::prefetch);
      return paths.stream().filter(path -> gateway.file(path).isPresent()).toList();
    }
  }

  /** The closure of all roots together comes first. A job may also name only one of them. */
  private List<Closure> fetchAll(
      Gateway gateway,
      SetName set,
      SetDefinition definition,
      String java,
      Set<Coordinate> dispensable,
      Map<Coordinate, Failure> left) {
    Set<List<Coordinate>> classPaths =
        new LinkedHashSet<>(definition.kind().classPaths(definition.packages()));
    Set<List<Coordinate>> requests = new LinkedHashSet<>(classPaths);
    definition.packages().forEach(root -> requests.add(List.of(root)));
    definition.packages().forEach(root -> gateway.prefetch(root.pom()));
    Map<List<Coordinate>, Closure> closures = new ConcurrentHashMap<>();
    Parallel.forEach(
        requests,
        ROOTS_AT_ONCE,
        roots -> {
          boolean forMaven =
              definition.clients().contains(Client.MAVEN) && classPaths.contains(roots);
          try {
            closures.put(
                roots,
                new ClosureFetch(gateway, upstreams, staging, set, roots, definition.excludes())
                    .fetch(forMaven, java));
          } catch (Failure failure) {
            if (!definition.kind().outlivesAPackage()
                || !dispensable.containsAll(roots)
                || !Unresolved.isDefinite(failure)) {
              throw failure;
            }
            left.put(roots.get(0), failure);
          }
        });
    return requests.stream().flatMap(roots -> Stream.ofNullable(closures.get(roots))).toList();
  }

  private void warnOfUnverified(List<RepoPath> paths) {
    if (!paths.isEmpty()) {
      String more = paths.size() == 1 ? "" : " and " + (paths.size() - 1) + " more";
      progress.warn(
          "the upstream has no checksum for "
              + paths.get(0)
              + more
              + ", so the bytes are locked as they came; require_checksums = true refuses such"
              + " files");
    }
  }
}
