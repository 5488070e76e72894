package dev.jarferry.http;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Failure;
import dev.jarferry.model.RepoPath;
import dev.jarferry.store.Repository;
import java.util.List;

/** The Maven repository under {@code /maven/}. */
final class MavenRoutes {
  private final Repository repository;
  private final StoredDownloads stored;

  MavenRoutes(Mirror mirror) {
    this.repository = mirror.store().repository();
    this.stored = new StoredDownloads(repository);
  }

  List<Route> routes() {
    return List.of(Route.get("/maven/{path*}", this::get).immediate());
  }

  private void get(Call call) {
    String path = call.param("path");
    stored
        .recall(path)
        .ifPresentOrElse(
            download -> download.send(call), () -> call.onWorker(() -> load(call, path)));
  }

  private void load(Call call, String path) {
    if (path.isEmpty() || path.endsWith("/")) {
      throw absent(path);
    }
    stored.load(new RepoPath(path)).orElseThrow(() -> absent(path)).send(call);
  }

  private static Failure absent(String path) {
    return new Failure(
        Failure.Code.NOT_FOUND,
        "the repository has no file " + path,
        "add the library to a set, or import a bundle that has it");
  }
}
