package dev.jarferry.http.pages;

import dev.jarferry.app.views.ListSets;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.JobQueue;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.SetName;
import io.undertow.util.StatusCodes;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The list of jobs, and one job with its progress and its log. */
public final class JobPages {
  private static final int PAGE = 50;

  private final Services services;
  private final JobQueue jobs;
  private final Drafts drafts;
  private final SetEditor editor;

  public record Listing(Slice<Job> jobs) {
    public boolean anyLive() {
      return jobs.items().stream().anyMatch(job -> job.finished() == null);
    }
  }

  /** {@code set} is the one that the job concerns, if that exists. */
  public record View(Job job, @Nullable SetName set, @Nullable Outcome outcome) {
    public boolean live() {
      return job.finished() == null;
    }
  }

  JobPages(Services services, Drafts drafts, SetEditor editor) {
    this.editor = editor;
    this.services = services;
    this.jobs = services.jobs();
    this.drafts = drafts;
  }

  void list(Page page) {
    int offset = Slice.offset(page);
    List<Job> found = jobs.newest(offset, PAGE + 1);
    page.render(
        "jobs",
        new Listing(
            new Slice<>(found.stream().limit(PAGE).toList(), offset, PAGE, found.size() > PAGE)));
  }

  void show(Page page) {
    render(page, jobs.require(page.call().param("id")));
  }

  /** Shows the job while it runs; then the set that it changed, or the form that it came from. */
  void watch(Page page) {
    Job job = jobs.require(page.call().param("id"));
    Optional<Outcome> outcome = Outcome.of(job, List.of());
    Optional<Drafts.Draft> draft = drafts.find(job, page);
    if (outcome.isPresent()) {
      page.redirect("/sets/" + outcome.get().set() + "?job=" + job.id());
    } else if (job.error() != null && draft.isPresent()) {
      editor.show(page, StatusCodes.OK, draft.get().form(), job.error());
    } else {
      render(page, job);
    }
  }

  void cancel(Page page) {
    page.watch(jobs.cancel(page.call().param("id"), page.call().who()));
  }

  private void render(Page page, Job job) {
    Optional<Outcome> outcome = Outcome.of(job, List.of());
    Optional<SetName> set =
        outcome
            .map(Outcome::set)
            .or(
                () ->
                    Optional.of(job.subject())
                        .filter(name -> job.kind() != Job.Kind.IMPORT && SetName.isValid(name))
                        .map(SetName::new))
            .filter(name -> new ListSets(services.mirror()).names().contains(name));
    page.render("job", new View(job, set.orElse(null), outcome.orElse(null)));
  }
}
