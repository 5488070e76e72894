package dev.jarferry.app;

import static java.util.Comparator.comparing;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.StoredFile;
import dev.jarferry.store.Origins;
import dev.jarferry.store.Staging;
import dev.jarferry.store.Store;
import dev.jarferry.store.VersionFolder;
import java.util.List;
import java.util.Set;

/** Deletes a version that no lock holds, such as one that was deployed by mistake. */
public final class DeleteVersion {
  private final Store store;

  public record Result(Coordinate deleted, List<RepoPath> files) {}

  public DeleteVersion(Mirror mirror) {
    this.store = mirror.store();
  }

  public Result run(Coordinate version) {
    try (Staging staging = store.stage()) {
      return store.commit(() -> delete(version, staging));
    }
  }

  private Result delete(Coordinate version, Staging staging) {
    // A jar must never be there without its POM.
    List<RepoPath> files =
        VersionFolder.files(store.folder().repository(), version).stream()
            .sorted(comparing(RepoPath::isPom))
            .toList();
    if (files.isEmpty()) {
      throw new Failure(
          Failure.Code.NOT_FOUND, version + " is not in the repository", "check the coordinate");
    }
    List<String> holders =
        store
            .locks()
            .all()
            .filter(lock -> lock.files().stream().map(StoredFile::path).anyMatch(files::contains))
            .map(lock -> "revision " + lock.revision() + " of set \"" + lock.set() + "\"")
            .toList();
    if (!holders.isEmpty()) {
      throw new Failure(
          Failure.Code.CONFLICT,
          version + " is held by " + String.join(", ", holders),
          "remove it from those sets and prune their old revisions, or deploy a new version");
    }
    files.forEach(store.repository()::delete);
    DurableFiles.delete(store.repository().locate(version.folder()));
    store.repository().refreshMetadata(List.of(version.module()), staging);
    new Origins(store.folder()).forget(Set.of(version));
    return new Result(version, files);
  }
}
