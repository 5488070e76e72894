package dev.jarferry.store;

import java.nio.file.Path;

/** Where things lie in a data folder. Nothing is created until something is written. */
public record DataFolder(Path root) {
  public DataFolder {
    root = root.toAbsolutePath().normalize();
  }

  public Path settings() {
    return root.resolve("jarferry.toml");
  }

  public Path sets() {
    return root.resolve("sets");
  }

  public Path locks() {
    return root.resolve("locks");
  }

  public Path repository() {
    return root.resolve("repository");
  }

  public Path bundles() {
    return root.resolve("bundles");
  }

  public Path runtimes() {
    return root.resolve("runtimes");
  }

  public Path advisories() {
    return root.resolve("advisories.tsv.gz");
  }

  public Path keys() {
    return root.resolve("keys");
  }

  public Path tmp() {
    return root.resolve("tmp");
  }
}
