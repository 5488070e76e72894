package dev.jarferry.app.runtimes;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Progress;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.store.Store;

/** Deletes a fingerprint. Locks keep the verdicts that were reached with it. */
public final class RemoveRuntime {
  private final Store store;

  public record Result(String removed) {}

  public RemoveRuntime(Mirror mirror) {
    this.store = mirror.store();
  }

  public Result run(String name, Progress progress) {
    new Runtimes(store.folder()).remove(name);
    RuntimeFolders.forget(store.folder(), name);
    store
        .locks()
        .readableCurrent()
        .filter(lock -> name.equals(lock.definition().runtime()))
        .forEach(
            lock -> progress.warn("set \"" + lock.set() + "\" still names the runtime " + name));
    return new Result(name);
  }
}
