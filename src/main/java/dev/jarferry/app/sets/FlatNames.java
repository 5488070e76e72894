package dev.jarferry.app.sets;

import static java.util.Objects.requireNonNull;

import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.RepoPath;
import dev.jarferry.store.Locks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** All sets share the cluster's folder, so a flat name must never stand for two different jars. */
final class FlatNames {
  private FlatNames() {}

  /** Puts {@code group_} in front of each name that another jar in this mirror has too. */
  static Lock settle(Lock lock, Locks locks) {
    Map<String, Set<RepoPath>> holders = new HashMap<>();
    lock.jars()
        .forEach(
            jar -> holders.computeIfAbsent(jar.file(), name -> new HashSet<>()).add(jar.path()));
    if (!holders.isEmpty()) {
      locks
          .all()
          .flatMap(other -> other.jars().stream())
          .filter(jar -> holders.containsKey(jar.file()))
          .forEach(jar -> requireNonNull(holders.get(jar.file())).add(jar.path()));
    }
    Set<String> taken = new HashSet<>();
    return lock.withJars(
        lock.jars().stream()
            .map(
                jar -> {
                  String name =
                      holders.getOrDefault(jar.file(), Set.of()).size() > 1
                          ? jar.group() + "_" + jar.file()
                          : jar.file();
                  if (!taken.add(name)) {
                    throw new Failure(
                        Failure.Code.CONFLICT,
                        "two jars of group " + jar.group() + " would both be called " + jar.file(),
                        "exclude " + jar.coordinate().module() + " or the other one");
                  }
                  return jar.named(name);
                })
            .toList());
  }
}
