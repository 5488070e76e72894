@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.SetPages
@import dev.jarferry.http.pages.Words
@import dev.jarferry.io.Sizes
@import java.util.List
@param Page page
@param SetPages.Changes view
!{var diff = view.diff();}
!{String path = "/sets/" + diff.set();}
@template.parts.layout(page = page, title = "Changes in " + diff.set(), section = "Sets", content = @`
  <header class="heading">
    <div>
      <h1>Changes in <a href="${page.link(path)}">${diff.set().value()}</a></h1>
      <p class="muted">${diff.from() == 0 ? "All that revision " + diff.to() + " holds" : "From revision " + diff.from() + " to " + diff.to()} · ${Words.count(diff.addedFiles().size(), "new file")}, ${Sizes.format(diff.addedFiles().stream().mapToLong(file -> file.size()).sum())} · ${diff.removedFiles().size()} no longer needed</p>
    </div>
    @if(view.revisions().size() > 1)
      <form class="row end" action="${page.link(path + "/changes")}">
        @for(String side : List.of("from", "to"))
          <label class="field">${side.equals("from") ? "From" : "To"}
            <select name="${side}">
              @for(int number : view.revisions())
                <option value="${number}" selected="${number == (side.equals("from") ? diff.from() : diff.to())}">Revision ${number}</option>
              @endfor
            </select>
          </label>
        @endfor
        <button class="button">Compare</button>
      </form>
    @endif
  </header>
  @if(!diff.settings().isEmpty())
    <section class="card flush">
      <h2>Settings</h2>
      <table>
        <thead><tr><th>Setting</th><th>Before</th><th>After</th></tr></thead>
        <tbody>
        @for(var setting : diff.settings())
          <tr><th scope="row">${setting.name()}</th><td class="muted" data-label="before">${setting.from()}</td><td data-label="after">${setting.to()}</td></tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
  @if(diff.modules().isEmpty())
    <p class="card empty">No library was added, removed or changed.</p>
  @else
    <section class="card flush">
      <h2>Libraries</h2>
      <table>
        <thead><tr><th>Module</th><th>Change</th><th>Version</th><th>Licence</th></tr></thead>
        <tbody>
        @for(var change : diff.modules())
          <tr>
            <th scope="row" class="${change.requested() ? "strong" : null}">${change.module().toString()}</th>
            <td>@template.parts.badge(of = change.from().isEmpty() ? "added" : change.to().isEmpty() ? "removed" : "changed")</td>
            <td>${String.join(", ", change.from())}${change.from().isEmpty() || change.to().isEmpty() ? "" : " → "}${String.join(", ", change.to())}</td>
            <td class="muted">${String.join("; ", change.licenses())}</td>
          </tr>
        @endfor
        </tbody>
      </table>
    </section>
  @endif
  @if(!diff.addedJars().isEmpty() || !diff.removedJars().isEmpty())
    <section class="card stack">
      <h2>Jars on the class path</h2>
      <ul class="plain">
        @for(String jar : diff.addedJars())
          <li>@template.parts.badge(of = "added") ${jar}</li>
        @endfor
        @for(String jar : diff.removedJars())
          <li>@template.parts.badge(of = "removed") ${jar}</li>
        @endfor
      </ul>
    </section>
  @endif
`)
