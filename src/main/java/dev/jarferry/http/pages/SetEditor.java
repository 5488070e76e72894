package dev.jarferry.http.pages;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.runtimes.ListRuntimes;
import dev.jarferry.app.runtimes.RuntimeSummary;
import dev.jarferry.app.sets.ReplaceSet;
import dev.jarferry.app.views.ListSets;
import dev.jarferry.http.Problem;
import dev.jarferry.io.Digests;
import dev.jarferry.io.Json;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Notice;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.runtime.SparkRelease;
import io.undertow.util.StatusCodes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The form for a new or an edited set. */
public final class SetEditor {
  private final Services services;
  private final Mirror mirror;
  private final Drafts drafts;

  public record View(
      SetForm form, List<RuntimeSummary> runtimes, boolean offline, Job.@Nullable Fault fault) {

    /** Whether the set names a runtime that is not stored, and so needs an option of its own. */
    public boolean namesOtherRuntime() {
      return !form.runtime().isEmpty()
          && runtimes.stream().noneMatch(runtime -> runtime.name().equals(form.runtime()));
    }
  }

  SetEditor(Services services, Drafts drafts) {
    this.services = services;
    this.mirror = services.mirror();
    this.drafts = drafts;
  }

  void create(Page page) {
    List<Coordinate> packages = Coordinate.parseList(page.call().query("packages").orElse(""));
    show(
        page, StatusCodes.OK, SetForm.of("", "", SetDefinition.EMPTY.withPackages(packages)), null);
  }

  void edit(Page page) {
    SetDefinition definition = definitionOf(page.set());
    show(
        page,
        StatusCodes.OK,
        SetForm.of(page.set().value(), basisOf(definition), definition),
        null);
  }

  void save(Page page) {
    SetForm typed = SetForm.read(page.form(), page.form().text("basis"));
    try {
      SetName set = new SetName(typed.name());
      if (typed.isNew() && new ListSets(mirror).names().contains(set)) {
        throw new Failure(
            Failure.Code.CONFLICT,
            "there is already a set \"" + set + "\"",
            "choose another name, or edit that set from its own page");
      }
      Optional<SetDefinition> present = new ReplaceSet(mirror).present(set);
      SetDefinition former = present.orElse(SetDefinition.EMPTY);
      if (!typed.isNew() && !typed.basis().equals(basisOf(former))) {
        typed = SetForm.read(page.form(), basisOf(former));
        throw new Failure(
                Failure.Code.CONFLICT,
                "set \"" + set + "\" was changed while you were editing it",
                "save again to replace that change with what is below")
            .with("it now names", Words.join(former.packages(), ", "));
      }
      start(page, set, typed, present);
    } catch (Failure failure) {
      show(page, Problem.status(failure), typed, Job.Fault.of(failure));
    }
  }

  void show(Page page, int status, SetForm form, Job.@Nullable Fault fault) {
    page.render(status, "setForm", new View(form, runtimes(), services.offline(), fault));
  }

  /** The file of a set that may be changed here. */
  private SetDefinition definitionOf(SetName set) {
    return mirror
        .standing(set)
        .file()
        .orElseThrow(
            () ->
                new Failure(
                    Failure.Code.NOT_FOUND,
                    "no set \"" + set + "\" was made on this mirror",
                    "if it came in a bundle, change it where it was made and import it again"));
  }

  private void start(Page page, SetName set, SetForm typed, Optional<SetDefinition> former) {
    List<Notice> warnings = new ArrayList<>();
    SetDefinition definition =
        typed.definition(
            former.orElse(SetDefinition.EMPTY),
            () -> typed.chosenRuntime().flatMap(this::scalaOf),
            warning -> warnings.add(Notice.of(warning)));
    Job job =
        services
            .tasks()
            .replace(new ReplaceSet.Request(set, former, definition), page.call().who());
    drafts.keep(job, new Drafts.Draft(typed, warnings));
    page.watch(job);
  }

  private Optional<String> scalaOf(String runtime) {
    return runtimes().stream()
        .filter(stored -> stored.name().equals(runtime))
        .findAny()
        .map(RuntimeSummary::scala)
        .or(
            () ->
                Optional.of(runtime)
                    .filter(name -> name.matches("spark-\\d.*"))
                    .map(name -> SparkRelease.defaultScala(name.substring("spark-".length()))));
  }

  private List<RuntimeSummary> runtimes() {
    return new ListRuntimes(mirror).run().runtimes();
  }

  private static String basisOf(SetDefinition definition) {
    return Digests.sha256(Json.bytes(definition)).abbreviated();
  }
}
