package dev.jarferry.app.versions;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.jarferry.app.Mirror;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.store.Staging;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Lists a library's releases, and finds the newest that runs on a runtime. It stores nothing. */
public final class ListVersions {
  private static final SetName NO_SET = new SetName("candidate");

  private final Mirror mirror;

  public record Request(ModuleId module, @Nullable String runtime) {}

  /**
   * The releases of one library.
   *
   * @param versions newest first
   * @param preReleases those of {@code versions} that are not stable
   * @param artifacts those under which the library is published, such as one for each Scala
   * @param choice null without a runtime
   */
  public record Result(
      List<String> versions,
      List<String> preReleases,
      List<ModuleId> artifacts,
      @JsonUnwrapped @Nullable Choice choice) {}

  public ListVersions(Mirror mirror) {
    this.mirror = mirror;
  }

  public Result run(Request request, Progress progress) {
    if (request.runtime() == null) {
      Builds.Finder finder = new Builds.Finder(mirror, progress);
      Builds builds = finder.require(finder.of(request.module()));
      return result(builds, builds.all(), null);
    }
    try (Staging staging = mirror.store().stage()) {
      Picker picker = new Picker(mirror, NO_SET, request.runtime(), false, staging, progress);
      Builds builds = picker.buildsOf(request.module());
      Choice choice =
          picker.newest(
              builds,
              SetDefinition.EMPTY.edit().runtime(request.runtime()).build(),
              Optional.empty());
      return result(builds, builds.versions().getOrDefault(choice.module(), builds.all()), choice);
    }
  }

  private static Result result(Builds builds, List<String> versions, @Nullable Choice choice) {
    return new Result(
        versions,
        versions.stream().filter(version -> !Stability.isStable(version)).toList(),
        List.copyOf(builds.versions().keySet()),
        choice);
  }
}
