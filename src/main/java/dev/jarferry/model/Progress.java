package dev.jarferry.model;

/**
 * How a use case tells whoever waits for it what is going on. Any thread may call it. When the work
 * has been cancelled, {@link #step} and {@link #advance} throw, so long loops should call one.
 */
public interface Progress {
  /** Begins a phase, named as in "downloading". */
  void step(String name);

  /** Says how many of the phase's files are done; {@code total} is 0 while it is unknown. */
  void advance(long done, long total);

  void warn(Notice notice);

  /** A warning to which jarferry has no operation to offer. */
  default void warn(String message) {
    warn(Notice.of(message));
  }
}
