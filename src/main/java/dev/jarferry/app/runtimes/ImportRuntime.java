package dev.jarferry.app.runtimes;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.app.Mirror;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.store.Staging;
import dev.jarferry.store.Store;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Stores a fingerprint that was made elsewhere, over any of the same name. */
public final class ImportRuntime {
  private final Store store;
  private final Runtimes runtimes;

  /** Without a {@code name}, it keeps the one under which it was made. */
  public record Request(Path file, @Nullable String name) {}

  public ImportRuntime(Mirror mirror) {
    this.store = mirror.store();
    this.runtimes = new Runtimes(store.folder());
  }

  public RuntimeSummary run(Request request) {
    String name;
    try (Fingerprint fingerprint = Fingerprint.open(request.file())) {
      fingerprint.verify();
      name = requireNonNullElse(request.name(), fingerprint.index().name());
    }
    Path target = runtimes.file(name);
    try (Staging staging = store.stage()) {
      runtimes.put(name, DurableFiles.copy(request.file(), staging.scratch()));
    }
    return RuntimeSummary.of(name, target);
  }
}
