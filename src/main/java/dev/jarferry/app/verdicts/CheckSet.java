package dev.jarferry.app.verdicts;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.runtimes.AddRuntime;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Progress;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.store.Repository;
import dev.jarferry.store.Store;
import dev.jarferry.verdict.RuntimeCheck;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says whether a set's current revision will run on a runtime. */
public final class CheckSet {
  private final Mirror mirror;

  /** Without a {@code runtime}, it is the one that the set names. */
  public record Request(SetName set, @Nullable String runtime) {}

  public CheckSet(Mirror mirror) {
    this.mirror = mirror;
  }

  public CheckReport run(Request request, Progress progress) {
    Store store = mirror.store();
    SetName set = request.set();
    Lock lock = mirror.currentLock(set);
    if (!lock.definition().kind().hasFlatList()) {
      throw Failure.invalid(
          "set \"" + set + "\" is a catalogue, whose libraries never share a class path",
          "put those that run together into a set of their own, and check that");
    }
    // The set's file counts, so that an acceptance can be tried before it is synced.
    Optional<SetDefinition> file =
        store.locks().isImported(set) ? Optional.empty() : store.sets().find(set);
    SetDefinition definition = file.orElse(lock.definition());
    if (!definition.portable().equals(lock.definition())) {
      progress.warn(
          "set \"%s\" has changed since revision %d, whose jars are checked; run jarferry sync %s"
              .formatted(set, lock.revision(), set));
    }
    String runtime = request.runtime() != null ? request.runtime() : definition.runtime();
    if (runtime == null) {
      throw new Failure(
          Failure.Code.USAGE,
          "set \"" + set + "\" names no runtime",
          "say which with --runtime, as in jarferry check " + set + " --runtime spark-3.5.5");
    }
    try (Fingerprint fingerprint = new AddRuntime(mirror).open(runtime, progress);
        RuntimeCheck check =
            new RuntimeCheck(fingerprint, lock, definition.accept(), path -> locate(set, path))) {
      progress.step("checking " + set + " on " + runtime);
      return check.assess(runtime).report();
    }
  }

  private Path locate(SetName set, RepoPath path) {
    Repository repository = mirror.store().repository();
    if (!repository.has(path)) {
      throw new Failure(
          Failure.Code.NOT_FOUND, path + " is missing from the repository", "jarferry sync " + set);
    }
    return repository.locate(path);
  }
}
