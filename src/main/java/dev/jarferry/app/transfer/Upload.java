package dev.jarferry.app.transfer;

import dev.jarferry.app.Mirror;
import dev.jarferry.store.Staging;
import java.nio.file.Path;

/** Room for a bundle that arrives over the network. Closing it discards what was put there. */
public final class Upload implements AutoCloseable {
  private final Staging staging;
  private final Path place;

  public Upload(Mirror mirror) {
    this.staging = mirror.store().stage();
    this.place = staging.scratch();
  }

  /** An unused name for the bundle's file, or for a folder of its parts. */
  public Path place() {
    return place;
  }

  @Override
  public void close() {
    staging.close();
  }
}
