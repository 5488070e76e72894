package dev.jarferry.http.pages;

import dev.jarferry.app.sets.AcceptFinding;
import dev.jarferry.app.sets.AddToSet;
import dev.jarferry.app.sets.SyncSet;
import dev.jarferry.app.transfer.ExportSet;
import dev.jarferry.app.transfer.OtherSide;
import dev.jarferry.app.verdicts.CheckSet;
import dev.jarferry.bundle.PartSize;
import dev.jarferry.jobs.Services;
import dev.jarferry.jobs.Tasks;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import java.util.List;

/** The buttons that change a set. Each starts the job that the API or the command line would. */
final class SetActions {
  private final Services services;
  private final Tasks tasks;

  SetActions(Services services) {
    this.services = services;
    this.tasks = services.tasks();
  }

  void sync(Page page) {
    page.watch(
        tasks.sync(
            new SyncSet.Request(page.set(), page.form().ticked("update")), page.call().who()));
  }

  void check(Page page) {
    String runtime = page.form().filled("runtime").orElse(null);
    page.watch(tasks.check(new CheckSet.Request(page.set(), runtime), page.call().who()));
  }

  void relocate(Page page) {
    page.watch(
        tasks.add(
            new AddToSet.Request(page.set(), List.of(), List.of(), List.of(), null, true, false),
            page.call().who()));
  }

  void accept(Page page) {
    String finding = page.form().text("finding");
    String reason = page.form().text("reason");
    if (finding.isEmpty() || reason.isEmpty()) {
      throw Failure.invalid(
          "a finding is accepted only with a reason", "go back and say why it is harmless");
    }
    page.watch(
        tasks.accept(
            new AcceptFinding.Request(page.set(), new SetDefinition.Acceptance(finding, reason)),
            page.call().who()));
  }

  void export(Page page) {
    Form form = page.form();
    ExportSet.Request request =
        new ExportSet.Request(
            List.of(page.set()),
            null,
            form.ticked("jars_only"),
            form.ticked("fat"),
            form.filled("since").map(SetActions::revision).orElseGet(OtherSide.Unknown::new),
            form.filled("split").map(PartSize::parse).orElse(null),
            form.ticked("force"));
    page.watch(tasks.export(request, page.call().who()));
  }

  void remove(Page page) {
    services.removeSet(page.set(), page.call().who());
    page.redirect("/");
  }

  /** Wanted versions go into a catalogue, where one that does not exist spoils no other. */
  void addWanted(Page page) {
    List<Coordinate> chosen = page.form().all("package").stream().map(Coordinate::parse).toList();
    if (chosen.isEmpty()) {
      throw Failure.invalid("nothing was chosen", "go back and tick at least one library");
    }
    SetName set = new SetName(page.form().text("name"));
    page.watch(
        tasks.add(
            new AddToSet.Request(set, chosen, List.of(), List.of(), null, false, true),
            page.call().who()));
  }

  private static OtherSide revision(String text) {
    if (!text.matches("[1-9]\\d{0,8}")) {
      throw Failure.invalid("\"" + text + "\" is not a revision", "give a revision's number");
    }
    return new OtherSide.Revision(Integer.parseInt(text));
  }
}
