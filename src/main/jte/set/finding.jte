@import dev.jarferry.http.pages.Page
@import dev.jarferry.model.CheckReport
@import dev.jarferry.model.Remedy
@param Page page
@param CheckReport.Finding finding
@param Remedy remedy
@param String acceptAt
<article class="finding">
  <p>@template.parts.badge(of = finding.accepted() != null ? "accepted" : finding.verdict()) ${finding.summary()}</p>
  @if(finding.accepted() != null)
    <p class="muted small">Accepted because: ${finding.accepted()}</p>
  @else
    <p class="muted small">To go on: @template.parts.remedy(page = page, remedy = remedy)</p>
  @endif
  @if(!finding.references().isEmpty())
    <details class="small">
      <summary>What is missing, and who uses it</summary>
      <ul class="plain scroll">
        @for(var use : finding.references())
          <li><code>${use.missing()}</code><br><span class="muted">used by <code>${use.caller()}</code></span></li>
        @endfor
      </ul>
    </details>
  @endif
  @if(acceptAt != null && finding.accepted() == null)
    <details class="small">
      <summary>Accept as harmless</summary>
      @template.parts.form(page = page, action = acceptAt, style = "row end", content = @`
        <input type="hidden" name="finding" value="${finding.id()}">
        <label class="field grow">Why it is harmless<input name="reason" required maxlength="500"></label>
        <button class="button">Accept</button>
      `)
    </details>
  @endif
</article>
