package dev.jarferry.app.versions;

import static java.util.Objects.requireNonNull;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.sets.AddToSet;
import dev.jarferry.app.sets.ReplaceSet;
import dev.jarferry.app.sets.SetChange;
import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.store.Staging;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Adds packages to a set, and picks a release for each that comes without a version. */
public final class AddNewest {
  private final Mirror mirror;

  /** The packages of {@code given} come first, and then a release of each of {@code modules}. */
  public record Request(AddToSet.Request given, List<ModuleId> modules) {}

  /** Packages as people name them: with a version, or as group:artifact. */
  public record Names(List<Coordinate> pinned, List<ModuleId> open) {
    /** Each text is a name, or a comma-separated list of them. */
    public static Names parse(List<String> texts) {
      Map<Boolean, List<String>> byOpen =
          texts.stream()
              .flatMap(Coordinate::itemsOf)
              .collect(Collectors.partitioningBy(item -> item.split("[:/]", -1).length == 2));
      return new Names(
          requireNonNull(byOpen.get(false)).stream().map(Coordinate::parse).toList(),
          requireNonNull(byOpen.get(true)).stream().map(ModuleId::parse).distinct().toList());
    }
  }

  public AddNewest(Mirror mirror) {
    this.mirror = mirror;
  }

  public Picked run(Request request, Progress progress) {
    if (request.modules().isEmpty()) {
      return new Picked(new AddToSet(mirror).run(request.given(), progress), List.of());
    }
    request.modules().forEach(module -> requireNotPinned(module, request.given().packages()));
    return pickInto(
        request.given().set(),
        present ->
            AddToSet.extend(present.or(() -> Optional.of(SetDefinition.EMPTY)), request.given()),
        request.modules(),
        request.given().relocate(),
        progress);
  }

  /** Replaces a set's definition. As in an addition, a catalogue leaves out what cannot be had. */
  public Picked replace(ReplaceSet.Request request, List<ModuleId> modules, Progress progress) {
    modules.forEach(module -> requireNotPinned(module, request.definition().packages()));
    SetChange.Edit edit = present -> ReplaceSet.replacing(present, request);
    return modules.isEmpty()
        ? new Picked(
            new SyncSet(mirror).change(request.set(), SetChange.adding(edit), progress), List.of())
        : pickInto(request.set(), edit, modules, false, progress);
  }

  private Picked pickInto(
      SetName set, SetChange.Edit base, List<ModuleId> modules, boolean update, Progress progress) {
    SyncSet sync = new SyncSet(mirror);
    List<Choice> picks = new ArrayList<>();
    SetChange.Edit edit =
        present -> {
          SetDefinition definition = base.apply(present);
          for (Choice pick : picks) {
            definition = Judge.placing(definition, requireNonNull(pick.best()));
          }
          return definition;
        };
    SetDefinition start = sync.preview(set, edit);
    AddToSet.requireTakesPackages(set, start);
    String runtime = start.runtime();
    try (Staging staging = mirror.store().stage()) {
      Picker picker = new Picker(mirror, set, runtime, update, staging, progress);
      for (ModuleId module : modules) {
        picks.add(pick(picker, module, set, sync.preview(set, edit)));
      }
      Picked picked =
          new Picked(
              sync.change(set, SetChange.adding(edit).updating(update), staging, progress),
              List.copyOf(picks));
      if (runtime == null) {
        progress.warn(
            Notice.of(
                "set \""
                    + set
                    + "\" names no runtime, so the newest stable release was taken, and nothing"
                    + " says that it runs",
                "to pick for your cluster, add it again with ",
                Operation.SET_RUNTIME.on("NAME")));
      }
      return picked;
    }
  }

  private static void requireNotPinned(ModuleId module, List<Coordinate> pinned) {
    if (pinned.stream()
        .anyMatch(
            root ->
                root.module().equals(module) || Builds.libraryOf(root.module()).equals(module))) {
      throw new Failure(
          Failure.Code.USAGE,
          module + " is named both with and without a version",
          "keep one of the two");
    }
  }

  private static Choice pick(Picker picker, ModuleId name, SetName set, SetDefinition definition) {
    Builds builds = picker.buildsOf(name);
    if (picker.scala(definition).isEmpty() && builds.choose(Optional.empty()).isEmpty()) {
      throw Failure.invalid(
              name + " has a build for each Scala, and nothing says which one the cluster has",
              "name the runtime with ",
              Operation.SET_RUNTIME.on("NAME"),
              ", or one of these artifacts")
          .with("there is", builds.artifacts());
    }
    Choice choice = picker.newest(builds, definition, Optional.empty());
    if (choice.best() != null) {
      return choice;
    }
    Remedy remedy =
        choice.relocated() != null && definition.kind().hasFlatList()
            ? Remedy.of(
                "take that release, with ",
                Operation.ADD_RELOCATED.on(
                    set, choice.relocated(), requireNonNull(choice.runtime())))
            : Remedy.of(
                "name a version yourself to take it all the same, with ", Operation.ADD.on(set));
    throw choice.explain(
        new Failure(
            Failure.Code.UNRESOLVABLE,
            choice.lack() + ", so set \"" + set + "\" is left as it was",
            remedy));
  }
}
