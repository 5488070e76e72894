@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.Words
@import dev.jarferry.model.evidence.Assessment
@param Page page
@param Assessment assessment
@param String acceptAt = null
!{var report = assessment.report();}
!{int shown = Math.min(3, report.findings().size());}
@if(report.findings().isEmpty())
  <p class="muted">The check found no conflict between this set and the runtime's own jars.</p>
@endif
@for(var finding : report.findings().subList(0, shown))
  @template.set.finding(page = page, finding = finding, remedy = assessment.remedyFor(finding), acceptAt = acceptAt)
@endfor
@if(shown < report.findings().size())
  <details>
    <summary>${Words.count(report.findings().size() - shown, "more finding")}</summary>
    <div class="stack">
      @for(var finding : report.findings().subList(shown, report.findings().size()))
        @template.set.finding(page = page, finding = finding, remedy = assessment.remedyFor(finding), acceptAt = acceptAt)
      @endfor
    </div>
  </details>
@endif
@for(String note : report.notes())
  <p class="muted small">Note: ${note}</p>
@endfor
