package dev.jarferry.store;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.SetName;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Supplier;

/** The way into a data folder. Reading takes no lock. */
public final class Store {
  private final DataFolder folder;
  private final SetFiles sets;
  private final Locks locks;
  private final Repository repository;

  public Store(DataFolder folder) {
    this.folder = folder;
    this.sets = new SetFiles(folder);
    this.locks = new Locks(folder);
    this.repository = new Repository(folder.repository());
  }

  public DataFolder folder() {
    return folder;
  }

  public SetFiles sets() {
    return sets;
  }

  public Locks locks() {
    return locks;
  }

  public Evidence evidence() {
    return new Evidence(folder, locks);
  }

  public Repository repository() {
    return repository;
  }

  /** Every set that has a file or a lock. */
  public SortedSet<SetName> setNames() {
    SortedSet<SetName> names = new TreeSet<>(sets.names());
    names.addAll(locks.names());
    return names;
  }

  /** Begins work beside other writers. Until it is closed, nothing is pruned. */
  public Staging stage() {
    return stage(true);
  }

  /** Waits until no other writer works, and keeps them out until it is closed. */
  public Staging stageAlone() {
    return stage(false);
  }

  private Staging stage(boolean shared) {
    Runnable release = LockFile.at(folder.root().resolve("work.lock")).acquire(shared);
    try {
      return new Staging(DurableFiles.temporaryName(folder.tmp()), repository, release);
    } catch (RuntimeException e) {
      release.run();
      throw e;
    }
  }

  /**
   * Runs {@code change} while no other writer commits; it must not commit again. Every change to
   * set files, locks and the repository happens in here: first the files, then the lock.
   */
  public <T> T commit(Supplier<T> change) {
    Runnable release = LockFile.at(folder.root().resolve("commit.lock")).acquire(false);
    try {
      return change.get();
    } finally {
      release.run();
    }
  }

  /** A {@link #commit} without a result. */
  public void change(Runnable change) {
    commit(
        () -> {
          change.run();
          return true;
        });
  }
}
