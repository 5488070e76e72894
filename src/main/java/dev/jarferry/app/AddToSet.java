package dev.jarferry.app;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.ModulePattern;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Creates or extends a set, and syncs it. */
public final class AddToSet {
  private final Mirror mirror;

  /** Each list is added to the set's own; a flag that is false leaves the set's as it is. */
  public record Request(
      SetName set,
      List<Coordinate> packages,
      List<ModulePattern> excludes,
      List<Path> files,
      @Nullable String runtime,
      boolean relocate,
      boolean separate) {}

  public AddToSet(Mirror mirror) {
    this.mirror = mirror;
  }

  public SyncSet.Result run(Request request, Progress progress) {
    return new SyncSet(mirror)
        .edit(request.set(), present -> extend(present, request), true, progress);
  }

  private static SetDefinition extend(Optional<SetDefinition> present, Request request) {
    if (present.isEmpty() && request.packages().isEmpty() && request.files().isEmpty()) {
      throw new Failure(
          Failure.Code.USAGE,
          "there is nothing to put into the new set \"" + request.set() + "\"",
          "name its libraries too: jarferry add " + request.set() + " GROUP:ARTIFACT:VERSION");
    }
    SetDefinition old = present.orElse(SetDefinition.EMPTY);
    if (request.separate() && !old.separate() && !old.packages().isEmpty()) {
      throw new Failure(
          Failure.Code.CONFLICT,
          "set \""
              + request.set()
              + "\" is one class path, and --separate would take its flat list away",
          "use another name for the catalogue, or write separate = true in the set's file");
    }
    boolean separate = old.separate() || request.separate();
    return new SetDefinition(
        separate
            ? concat(old.packages(), request.packages())
            : replacingVersions(old.packages(), request.packages()),
        concat(old.excludes(), request.excludes()),
        concat(
            old.files(),
            request.files().stream()
                .map(file -> file.toAbsolutePath().normalize().toString())
                .toList()),
        old.clients(),
        separate,
        request.runtime() != null ? request.runtime() : old.runtime(),
        old.relocate() || request.relocate(),
        old.omitProvided(),
        old.export(),
        old.accept());
  }

  /** A new version takes the old one's place, because Spark's answer can depend on the order. */
  private static List<Coordinate> replacingVersions(List<Coordinate> old, List<Coordinate> added) {
    SetDefinition.requireEachModuleOnce(added);
    Map<ModuleId, Coordinate> packages = new LinkedHashMap<>();
    concat(old, added).forEach(coordinate -> packages.put(coordinate.module(), coordinate));
    return List.copyOf(packages.values());
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
