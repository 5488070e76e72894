@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.RepositoryPages
@import dev.jarferry.http.pages.Words
@import dev.jarferry.model.Notice
@param Page page
@param RepositoryPages.Wanted view
!{boolean canAdd = page.canWrite() && !view.offline();}
@template.parts.layout(page = page, title = "Wanted", section = "Wanted", content = @`
  <header>
    <h1>Wanted</h1>
    <p class="muted">Versions that Spark or Maven asked this mirror for, and did not get.</p>
  </header>
  @template.parts.warnings(page = page, warnings = view.notes().stream().map(Notice::of).toList())
  @if(view.all().isEmpty())
    <p class="card empty"><strong>${view.notes().isEmpty() ? "Nothing is wanted" : "Nothing else is wanted"}</strong>When a job asks for a library that is not here, it appears on this list.</p>
  @else
    @template.parts.form(page = page, action = "/wanted", style = "stack", content = @`
      <div class="card flush">
        <table>
          <thead><tr><th>Coordinate</th><th class="number">Requests</th><th>First asked</th><th>Last asked</th></tr></thead>
          <tbody>
          @for(var miss : view.misses().items())
            <tr>
              <th scope="row">
                @if(canAdd)
                  <label class="tick"><input type="checkbox" name="package" value="${miss.coordinate().toString()}" checked><span>${miss.coordinate().toString()}</span></label>
                @else
                  ${miss.coordinate().toString()}
                @endif
              </th>
              <td class="number" data-label="requests">${miss.requests()}</td>
              <td class="muted" data-label="first">@template.parts.time(at = miss.first())</td>
              <td class="muted" data-label="last">@template.parts.time(at = miss.last())</td>
            </tr>
          @endfor
          </tbody>
        </table>
      </div>
      @template.parts.pager(page = page, path = "/wanted", slice = view.misses())
      @if(canAdd)
        <div class="row end">
          <label class="field">Add the ticked ones to the catalogue<input name="name" value="wanted" required maxlength="100"></label>
          <button class="button primary">Add and sync</button>
        </div>
      @endif
    `)
    <details class="card" open="${view.offline()}">
      <summary>The whole list, to take to the connected side</summary>
      <div class="stack">
        <pre class="scroll">${Words.join(view.all(), "\n")}</pre>
        <p class="row">
          <button class="button" type="button" hidden data-copy="${Words.join(view.all(), "\n")}">Copy the list</button>
          <span class="muted small">There, paste it into a new set and mark that as a catalogue.</span>
        </p>
      </div>
    </details>
  @endif
`)
