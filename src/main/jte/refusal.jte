@import dev.jarferry.http.pages.Page
@param Page page
@param Page.Refusal view
!{String title = view.status() == 404 ? "Not found" : view.status() == 403 ? "Not allowed" : view.status() < 500 ? "That cannot be done" : "The mirror has a problem";}
@template.parts.layout(page = page, title = title, content = @`
  <div class="narrow stack">
    <h1>${title}</h1>
    @template.parts.fault(page = page, heading = "Error " + view.status(), fault = view.fault())
    <p class="row">
      <a class="button" href="${page.link("/")}">See all sets</a>
      @if(view.status() == 403)
        <a class="button" href="${page.signInLink()}">Sign in with another token</a>
      @endif
    </p>
  </div>
`)
