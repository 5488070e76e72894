package dev.jarferry.app.repository;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.StoredFile;
import dev.jarferry.store.MavenMetadata;
import dev.jarferry.store.Origins;
import dev.jarferry.store.Staging;
import dev.jarferry.store.Store;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Fetches what a client asks for from the upstreams, outside any set. */
public final class PullThrough {
  private final Mirror mirror;

  public PullThrough(Mirror mirror) {
    this.mirror = mirror;
  }

  /**
   * Stores one file of {@code version}, whose POM must come first. Returns false only if every
   * upstream says that there is no such file.
   */
  public boolean store(Coordinate version, RepoPath path) {
    Store store = mirror.store();
    if (store.repository().has(path)) {
      return true;
    }
    try (Staging staging = store.stage()) {
      Optional<StoredFile> fetched = mirror.upstreams().fetch(path, staging);
      fetched.ifPresent(
          file ->
              store.change(
                  () -> {
                    // Parents and BOMs come along with the libraries, and need no record.
                    if (path.equals(version.jar())) {
                      new Origins(store.folder()).addPulled(version);
                    }
                    store.repository().publish(List.of(file), staging);
                  }));
      return fetched.isPresent();
    }
  }

  /** The versions that a request would fetch. */
  public List<String> offered(ModuleId module) {
    return mirror.upstreams().versions(module);
  }

  /** Metadata that lists the stored versions and the {@link #offered} ones, if there are any. */
  public Optional<byte[]> metadata(ModuleId module, List<String> offered) {
    List<String> versions =
        Stream.concat(offered.stream(), mirror.store().repository().versions(module).stream())
            .distinct()
            .sorted(MavenMetadata.VERSION_ORDER)
            .toList();
    return MavenMetadata.render(module, versions, mirror.store().repository().prefixes(module));
  }
}
