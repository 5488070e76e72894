@import dev.jarferry.app.verdicts.CheckSet
@import dev.jarferry.http.pages.JobPages
@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.Words
@import java.time.Instant
@param Page page
@param JobPages.View view
!{var job = view.job();}
!{var step = job.progress();}
@template.parts.layout(page = page, title = Words.title(job), section = "Jobs", live = view.live(), content = @`
  <div class="narrow stack">
    <header class="heading">
      <div>
        <h1>${Words.title(job)}</h1>
        <p class="muted">Asked by ${job.requestedBy()}, @template.parts.time(at = Instant.parse(job.created()))</p>
      </div>
      @if(view.live() && page.canWrite())
        @template.parts.action(page = page, action = "/jobs/" + job.id() + "/cancel", label = "Cancel")
      @elseif(view.set() != null)
        <a class="button" href="${page.link("/sets/" + view.set())}">Open the set</a>
      @endif
    </header>
    @if(job.error() != null)
      @template.parts.fault(page = page, heading = "The " + job.kind() + " failed", fault = job.error())
    @elseif(view.outcome() != null)
      <p class="notice good">${view.outcome().summary()}</p>
    @elseif(job.result() instanceof CheckSet.Result checked)
      !{var report = checked.report();}
      <section class="card stack verdict ${report.verdict().toString()}">
        <h2>${Words.headline(report)}</h2>
        @template.set.findings(page = page, assessment = checked.assessment())
      </section>
    @elseif(job.result() != null)
      <details class="card">
        <summary>The result</summary>
        <pre>${new String(dev.jarferry.io.Json.bytes(job.result()), java.nio.charset.StandardCharsets.UTF_8)}</pre>
      </details>
    @endif
    <section class="card stack" data-live="${view.live() ? "job" : null}">
      <div class="row spread">
        <p>@template.parts.badge(of = job.state()) <span data-announce>${step != null ? step.step() : job.started() == null && view.live() ? "waiting for earlier jobs" : ""}</span></p>
        <p class="muted">@if(step != null && step.done() > 0)${step.total() > 0 ? step.done() + " of " + Words.count(step.total(), "file") : Words.count(step.done(), "file")} · @endif${Words.duration(job)}</p>
      </div>
      @if(step != null && step.total() > 0)
        <progress value="${step.done()}" max="${step.total()}" aria-label="Progress"></progress>
      @elseif(view.live())
        <progress aria-label="Progress"></progress>
      @endif
      @if(!job.log().isEmpty())
        <pre aria-label="Log">${String.join("\n", job.log())}</pre>
      @endif
    </section>
    @if(view.live())
      <p class="muted small">You may leave this page: the job goes on, and is listed under Jobs.</p>
    @endif
  </div>
`)
