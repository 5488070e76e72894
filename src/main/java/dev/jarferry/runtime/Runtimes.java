package dev.jarferry.runtime;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Failure;
import dev.jarferry.model.SetName;
import dev.jarferry.store.DataFolder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The fingerprints in {@code runtimes/}. */
public final class Runtimes {
  /** A fingerprint's file name ends in this. */
  public static final String EXTENSION = ".runtime.zip";

  private final Path folder;

  public Runtimes(DataFolder data) {
    this.folder = data.runtimes();
  }

  public List<String> names() {
    return DurableFiles.list(folder).stream()
        .map(path -> path.getFileName().toString())
        .filter(name -> name.endsWith(EXTENSION))
        .map(name -> name.substring(0, name.length() - EXTENSION.length()))
        .filter(SetName::isValid)
        .toList();
  }

  public Path file(String name) {
    if (!SetName.isValid(name)) {
      throw Failure.invalid(
          "\"" + name + "\" is not a runtime's name",
          "use up to 100 letters, digits, dots, dashes and underscores, as in spark-3.5.5");
    }
    return folder.resolve(name + EXTENSION);
  }

  public boolean has(String name) {
    return Files.exists(file(name));
  }

  /** The file of a runtime that must exist. */
  public Path require(String name) {
    if (!has(name)) {
      throw new Failure(
              Failure.Code.NOT_FOUND,
              "there is no runtime \"" + name + "\"",
              "make it with jarferry runtime add "
                  + name
                  + " --spark-home DIR, or name one like spark-3.5.5")
          .with("runtimes", names().isEmpty() ? "none" : String.join(", ", names()));
    }
    return file(name);
  }

  public Fingerprint open(String name) {
    return Fingerprint.open(require(name));
  }

  /** Moves a staged fingerprint into place, over any of that name. */
  public void put(String name, Path staged) {
    DurableFiles.publish(Map.of(file(name), staged));
  }

  public void remove(String name) {
    DurableFiles.delete(require(name));
    DurableFiles.fsync(List.of(folder));
  }
}
