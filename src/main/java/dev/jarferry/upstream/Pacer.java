package dev.jarferry.upstream;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** The time that pauses and deadlines follow. Tests replace it. */
interface Pacer {
  Pacer SYSTEM =
      new Pacer() {
        @Override
        public long nanos() {
          return System.nanoTime();
        }

        @Override
        public void schedule(Duration delay, Runnable task) {
          CompletableFuture.delayedExecutor(delay.toNanos(), TimeUnit.NANOSECONDS, Runnable::run)
              .execute(task);
        }
      };

  long nanos();

  void schedule(Duration delay, Runnable task);

  /** Completes when a pause between two attempts is over. */
  default CompletableFuture<?> pause(Duration length) {
    CompletableFuture<Duration> over = new CompletableFuture<>();
    schedule(length, () -> over.complete(length));
    return over;
  }
}
