package dev.jarferry.app.versions;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.sets.SetChange;
import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModulePattern;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.runtime.JarName;
import dev.jarferry.store.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Makes a new set of another's libraries, in the builds that run on another runtime. */
public final class PortSet {
  private final Mirror mirror;

  /** With {@code relocate}, the new set relocates even if the old one does not. */
  public record Request(SetName from, SetName to, String runtime, boolean relocate) {}

  public PortSet(Mirror mirror) {
    this.mirror = mirror;
  }

  public Picked run(Request request, Progress progress) {
    SetDefinition old = ListOutdated.definitionOf(request.from(), mirror);
    if (!old.kind().isResolved()) {
      throw Failure.invalid(
          "set \""
              + request.from()
              + "\" is "
              + old.kind().noun()
              + ", so it names no library to port",
          "change the build, and record it again");
    }
    if (mirror.store().setNames().contains(request.to())) {
      throw taken(request.to());
    }
    try (Staging staging = mirror.store().stage()) {
      Picker picker = new Picker(mirror, request.to(), request.runtime(), false, staging, progress);
      SetDefinition ported =
          old.edit()
              .packages(List.of())
              .accept(List.of())
              .runtime(request.runtime())
              .relocate(old.relocate() || request.relocate())
              .excludes(
                  old.excludes().stream()
                      .map(pattern -> forScala(pattern, picker.scala(old)))
                      .toList())
              .build();
      List<Choice> picks = new ArrayList<>();
      for (Coordinate root : old.packages()) {
        Choice pick = picker.counterpart(root, ported);
        picks.add(pick);
        ported = pick.best() == null ? ported : Judge.placing(ported, pick.best());
      }
      requireAll(picks, request);
      SetDefinition definition = ported;
      SyncSet.Result synced =
          new SyncSet(mirror)
              .change(
                  request.to(),
                  SetChange.of(
                      present -> {
                        if (present.isPresent()) {
                          throw taken(request.to());
                        }
                        return definition;
                      }),
                  staging,
                  progress);
      warnOfWhatIsNotPorted(old, request, progress);
      return new Picked(synced, picks);
    }
  }

  private static ModulePattern forScala(ModulePattern pattern, Optional<String> scala) {
    JarName name = new JarName("", pattern.artifact(), "");
    return name.scala().isPresent() && scala.isPresent()
        ? new ModulePattern(pattern.group(), name.library() + "_" + scala.get())
        : pattern;
  }

  private static void requireAll(List<Choice> picks, Request request) {
    List<Choice> lacking = picks.stream().filter(pick -> pick.best() == null).toList();
    if (lacking.isEmpty()) {
      return;
    }
    Failure failure =
        new Failure(
            Failure.Code.UNRESOLVABLE,
            "set \"%s\" was not made, because no stable release of %s was found that runs on %s"
                .formatted(
                    request.to(),
                    lacking.stream().map(pick -> pick.module().toString()).collect(joining(" or ")),
                    request.runtime()),
            lacking.stream().allMatch(pick -> pick.relocated() != null)
                ? Remedy.of("let the new set relocate, with ", Operation.OPTION.on("--relocate"))
                : Remedy.of(
                    "make the set without what does not run, with ",
                    Operation.ADD.on(request.to())));
    for (Choice pick : picks) {
      failure =
          pick.best() == null
              ? pick.explain(failure)
              : failure.with("runs", pick.best().toString());
    }
    throw failure;
  }

  private static void warnOfWhatIsNotPorted(SetDefinition old, Request request, Progress progress) {
    if (!old.accept().isEmpty()) {
      progress.warn(
          "what set \""
              + request.from()
              + "\" accepts was judged for its own jars and runtime, so it is not taken over");
    }
    if (!old.files().isEmpty()) {
      progress.warn(
          "own files are taken over as they are; build your jars again if the runtime has another"
              + " Scala or Spark");
    }
  }

  private static Failure taken(SetName set) {
    return new Failure(
        Failure.Code.CONFLICT,
        "there is a set \"" + set + "\" already",
        "use another name, or remove it with ",
        Operation.REMOVE.on(set));
  }
}
