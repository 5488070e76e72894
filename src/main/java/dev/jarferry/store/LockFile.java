package dev.jarferry.store;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.Parallel;
import dev.jarferry.model.Failure;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/**
 * A lock shared with other processes and other threads. A JVM cannot lock one file twice, and
 * closing any channel drops its lock, so each file has one instance that counts its holders.
 */
final class LockFile {
  private static final Map<Path, LockFile> INSTANCES = new ConcurrentHashMap<>();

  /** A blocking lock would be lost to an interrupt, and the kernel sees deadlocks among threads. */
  private static final Duration POLL = Duration.ofMillis(10);

  private final Path file;
  private final StampedLock threads = new StampedLock();
  private @Nullable FileChannel channel;
  private int holders;

  private LockFile(Path file) {
    this.file = file;
  }

  static LockFile at(Path file) {
    DurableFiles.touch(file);
    try {
      return INSTANCES.computeIfAbsent(file.toRealPath(), LockFile::new);
    } catch (IOException e) {
      throw Failure.io("lock " + file, e);
    }
  }

  /** Waits for the lock and returns what releases it. It is not reentrant when exclusive. */
  Runnable acquire(boolean shared) {
    long stamp;
    // Polling lets a thread that shares the lock take it again while another waits to have it
    // alone.
    while ((stamp = shared ? threads.tryReadLock() : threads.tryWriteLock()) == 0) {
      Parallel.sleep(POLL);
    }
    long held = stamp;
    try {
      enter(shared);
    } catch (RuntimeException e) {
      threads.unlock(held);
      throw e;
    }
    return () -> {
      try {
        leave();
      } finally {
        threads.unlock(held);
      }
    };
  }

  private synchronized void enter(boolean shared) {
    if (holders++ > 0) {
      return;
    }
    try {
      channel = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE);
      while (channel.tryLock(0, Long.MAX_VALUE, shared) == null) {
        Parallel.sleep(POLL);
      }
    } catch (IOException | RuntimeException e) {
      leave();
      throw e instanceof IOException io ? Failure.io("lock " + file, io) : Failure.from(e);
    }
  }

  private synchronized void leave() {
    if (--holders == 0 && channel != null) {
      try {
        channel.close();
      } catch (IOException e) {
        throw Failure.io("unlock " + file, e);
      }
    }
  }
}
