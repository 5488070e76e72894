package dev.jarferry.audit;

import dev.jarferry.model.Assembly;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Library;
import dev.jarferry.model.Lock;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.evidence.Survey;
import dev.jarferry.model.evidence.Survey.Facts;
import dev.jarferry.model.evidence.Survey.RuntimeCopy;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.RuntimeJar;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.store.Repository;
import dev.jarferry.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Opens the jars of a stored revision. */
public final class Surveyor {
  private final Lock lock;
  private final Repository repository;
  private final Licenses licenses;
  private final Map<RepoPath, Jar> flatList = new HashMap<>();
  private final List<RuntimeJar> runtime = new ArrayList<>();

  public Surveyor(Lock lock, Store store) {
    this.lock = lock;
    this.repository = store.repository();
    this.licenses = new Licenses(lock, repository);
    lock.jars().forEach(jar -> flatList.put(jar.source(), jar));
    new Runtimes(store.folder())
        .of(lock)
        .ifPresent(
            file -> {
              try (Fingerprint fingerprint = Fingerprint.open(file)) {
                runtime.addAll(fingerprint.index().jars());
              }
            });
  }

  public Survey survey() {
    SortedMap<RepoPath, Facts> jars = new TreeMap<>();
    Subject.artifactsOf(lock, false).forEach(path -> jars.put(path, facts(path)));
    return new Survey(jars);
  }

  private Facts facts(RepoPath path) {
    Coordinate coordinate = path.coordinate().orElseThrow();
    if (!path.isJar()) {
      return new Facts(licenses.of(coordinate), List.of(), null, false);
    }
    JarScan scan = JarScan.of(repository.locate(path));
    if (Assembly.isMadeHere(path)) {
      // An own jar's coordinate says nothing, so what it is counts among what it holds.
      Library self = scan.identity(coordinate.artifact() + ".jar");
      Stream<Survey.Embedded> byName =
          self.group().isEmpty() && !self.version().isEmpty()
              ? Stream.of(new Survey.Embedded(self, List.of()))
              : Stream.empty();
      return new Facts(
          List.of(),
          Stream.concat(byName, scan.libraries().stream()).toList(),
          null,
          scan.unreadable());
    }
    Jar jar = flatList.get(path);
    return new Facts(
        licenses.of(coordinate),
        scan.besides(Library.of(coordinate)),
        jar == null ? null : runtimeCopy(jar, coordinate, scan.packages()),
        scan.unreadable());
  }

  /** Names alone mislead, so a package must be shared too where the runtime's are known. */
  private @Nullable RuntimeCopy runtimeCopy(Jar jar, Coordinate original, Set<String> packages) {
    JarName name = JarName.of(original, "");
    return runtime.stream()
        .filter(other -> other.name().isSameModule(name) && !other.name().version().isEmpty())
        .filter(
            other ->
                other.packages().isEmpty() || !Collections.disjoint(other.packages(), packages))
        .findFirst()
        .map(
            other ->
                new RuntimeCopy(
                    other.name().version(),
                    jar.madeFrom() == null
                        || JarScan.of(repository.locate(jar.path())).packages().equals(packages)))
        .orElse(null);
  }
}
