@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.RepositoryPages
@import dev.jarferry.io.Sizes
@param Page page
@param RepositoryPages.Found view
@template.parts.layout(page = page, title = view.query().isEmpty() ? "Search" : "Search for " + view.query(), section = "Search", content = @`
  <h1>Search this mirror</h1>
  <form class="row" role="search" action="${page.link("/search")}">
    <input class="grow" type="search" name="q" value="${view.query()}" maxlength="300" autofocus="${view.query().isEmpty()}" aria-label="Search" placeholder="Part of a name, or the start of a SHA-1 or SHA-256" spellcheck="false">
    <button class="button primary">Search</button>
  </form>
  @if(!view.complete())
    <p class="notice warn">The index is still being built, so some versions may be missing.</p>
  @endif
  @if(view.hits().items().isEmpty())
    <div class="card empty">
      <strong>${view.query().isEmpty() ? "Nothing is stored here" : "Nothing stored here matches “" + view.query() + "”"}</strong>
      <p>Search covers this mirror only. A library gets here in a set or in a bundle.</p>
      <a class="button" href="${view.isCoordinate() ? page.link("/new-set", "packages", view.query()) : page.link("/new-set")}">${view.isCoordinate() ? "Make a set of it" : "New set"}</a>
    </div>
  @else
    <div class="card flush">
      <table>
        <thead><tr><th>Artifact</th><th>Group</th><th>In sets</th><th class="number">Size</th><th class="number">Downloads</th></tr></thead>
        <tbody>
        @for(var hit : view.hits().items())
          <tr>
            <th scope="row">
              <a href="${page.link("/maven/" + hit.coordinate().folder().urlEncoded() + "/")}"><b>${hit.artifact()}</b> ${hit.version()}</a>
              @if(hit.files().stream().allMatch(file -> file.path().isPom()))<span class="badge">POM only</span>@endif
            </th>
            <td class="muted">${hit.group()}</td>
            <td>@for(String set : hit.sets())<a class="badge" href="${page.link("/sets/" + set)}">${set}</a> @endfor</td>
            <td class="number">${Sizes.format(hit.files().stream().mapToLong(file -> file.size()).sum())}</td>
            <td class="number" data-label="downloads">${hit.downloads()}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </div>
  @endif
  @template.parts.pager(page = page, path = "/search", slice = view.hits(), query = view.query())
`)
