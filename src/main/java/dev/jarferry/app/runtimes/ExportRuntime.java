package dev.jarferry.app.runtimes;

import dev.jarferry.app.Mirror;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Failure;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.Runtimes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Copies a fingerprint out of the data folder. */
public final class ExportRuntime {
  private final Runtimes runtimes;

  /** {@code to} is a file, or a folder to put it in. */
  public record Request(String name, Path to) {}

  public ExportRuntime(Mirror mirror) {
    this.runtimes = new Runtimes(mirror.store().folder());
  }

  public RuntimeSummary run(Request request) {
    Path target =
        Files.isDirectory(request.to())
            ? request.to().resolve(runtimes.require(request.name()).getFileName())
            : request.to();
    DurableFiles.write(target, bytes(request.name()), DurableFiles.folderOf(target));
    return RuntimeSummary.of(request.name(), target.normalize());
  }

  /** The fingerprint's file, verified. */
  public byte[] bytes(String name) {
    Path stored = runtimes.require(name);
    try (Fingerprint fingerprint = Fingerprint.open(stored)) {
      fingerprint.verify();
      return Files.readAllBytes(stored);
    } catch (IOException e) {
      throw Failure.io("read " + stored, e);
    }
  }
}
