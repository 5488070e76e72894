@import dev.jarferry.http.pages.ImportPages
@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.Words
@import dev.jarferry.io.Sizes
@param Page page
@param ImportPages.Preview view
!{var first = view.sets().get(0).bundle();}
@template.parts.layout(page = page, title = "Confirm the import", section = "Import", content = @`
  <div class="narrow stack">
    <h1>Import ${view.sets().size() > 1 ? view.sets().size() + " sets" : "revision " + first.revision() + " of " + first.set()}?</h1>
    <p class="notice good">Signed by ${view.ownKey() ? "this mirror's own key" : "the trusted key"} <code>${first.keyId()}</code>. Every file in ${view.file()} matches the signature.</p>
    @template.parts.warnings(page = page, warnings = view.warnings())
    <section class="card stack">
      @for(var result : view.sets())
      !{var bundle = result.bundle();}
      !{int listed = Math.min(1000, result.added().size());}
      @if(view.sets().size() > 1)<h2>Revision ${bundle.revision()} of ${bundle.set().value()}</h2>@endif
      <dl class="facts">
        <dt>This mirror has</dt>
        <dd>${result.previousRevision() == null ? "no revision of this set" : result.previousRevision() == bundle.revision() ? "this revision already" : "revision " + result.previousRevision()}</dd>
        <dt>It will add</dt>
        <dd>${Words.count(result.added().size(), "file")}, ${Sizes.format(result.addedBytes())}</dd>
        <dt>Verdict</dt>
        <dd>@template.parts.verdict(of = bundle.verdict(), accepted = bundle.accepted())@if(bundle.verdict() != null) on ${bundle.runtime()}@endif</dd>
        <dt>Libraries</dt>
        <dd class="lines scroll">${Words.join(bundle.packages(), "\n")}</dd>
      </dl>
      @if(listed > 0)
        <details>
          <summary>${listed < result.added().size() ? "The first " + listed + " new files" : "The new files"}</summary>
          <pre class="scroll">${Words.join(result.added().subList(0, listed), "\n")}</pre>
        </details>
      @endif
      @endfor
      <div class="row">
        @template.parts.action(page = page, action = "/import/" + view.id() + "/confirm", label = "Import it", style = "primary")
        @template.parts.action(page = page, action = "/import/" + view.id() + "/discard", label = "Discard", style = "quiet")
        <span class="muted small">The upload is kept for ${ImportPages.PATIENCE.toMinutes()} minutes.</span>
      </div>
    </section>
  </div>
`)
