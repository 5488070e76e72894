@import dev.jarferry.http.pages.CrossSiteGuard
@import dev.jarferry.http.pages.ImportPages
@import dev.jarferry.http.pages.Page
@import dev.jarferry.io.Sizes
@param Page page
@param ImportPages.View view
@template.parts.layout(page = page, title = "Import a bundle", section = "Import", content = @`
  <div class="narrow stack">
    <h1>Import a bundle</h1>
    @if(view.fault() != null)
      @template.parts.fault(page = page, heading = "The bundle was refused, and nothing changed", fault = view.fault())
    @endif
    <form class="card stack" method="post" action="${page.link("/import")}" enctype="multipart/form-data" data-max-bytes="${view.maxBytes()}">
      <input type="hidden" name="${CrossSiteGuard.FIELD}" value="${page.formProof()}">
      <label class="field">Bundle
        <input type="file" name="bundle" required multiple>
        <small>A <code>.tar</code> or <code>.tar.gz</code> file, or all the parts of a split one; up to ${Sizes.format(view.maxBytes())}.</small>
      </label>
      @template.parts.tick(name = "allow_older", label = "Allow an older revision", hint = "Goes back to it, if this mirror has a newer one of the same set.")
      <progress hidden aria-label="Upload"></progress>
      <p class="row">
        <button class="button primary">Upload and verify</button>
        <output class="muted">Nothing is imported until you confirm.</output>
      </p>
    </form>
    <section class="card stack">
      <h2>Trusted keys</h2>
      @if(view.trusted().isEmpty())
        <p class="notice warn">This mirror trusts no key yet, so it will refuse every bundle.</p>
      @else
        <ul class="plain">
          @for(var key : view.trusted())
            <li><code>${key.id()}</code> @if(key.own())<span class="badge">this mirror's own</span>@endif</li>
          @endfor
        </ul>
      @endif
      <p class="muted small">Only a bundle signed by a trusted key is accepted. Whoever runs this mirror adds the sender's public key with <code>jarferry trust add KEY.pem</code>.</p>
    </section>
  </div>
`)
