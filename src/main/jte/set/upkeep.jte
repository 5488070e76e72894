@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.SetPages
@param Page page
@param SetPages.View view
@param String path
<section id="upkeep" class="card ways">
  <h2>More to do</h2>
  @if(view.content() != null && view.content().set().definition().kind().hasFlatList())
    <details>
      <summary>Check on another runtime</summary>
      @template.parts.form(page = page, action = path + "/check", style = "row end", content = @`
        <label class="field">Runtime<input name="runtime" required placeholder="such as spark-4.0.2" autocomplete="off"></label>
        <button class="button">Check</button>
      `)
    </details>
  @endif
  @if(view.content() != null && !view.imported())
    <details>
      <summary>Resolve again</summary>
      @template.parts.form(page = page, action = path + "/sync", style = "row", content = @`
        <input type="hidden" name="update" value="on">
        <button class="button">Resolve again</button>
        <span class="muted">Version ranges may then pick newer releases, which makes a new revision.</span>
      `)
    </details>
  @endif
  <details>
    <summary>Remove this set</summary>
    @template.parts.form(page = page, action = path + "/remove", style = "row", content = @`
      <button class="button danger">Remove ${view.summary().name().value()}</button>
      <span class="muted">Its revisions go for good. Its files are served until the mirror is pruned.</span>
    `)
  </details>
</section>
