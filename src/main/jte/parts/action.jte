@import dev.jarferry.http.pages.Page
@param Page page
@param String action
@param String label
@param String style = ""
<%-- A button that changes something, or the way to it for someone who may not. --%>
@if(page.canWrite())
  @template.parts.form(page = page, action = action, content = @`<button class="button ${style}">${label}</button>`)
@else
  <a class="button" href="${page.signInLink()}">Sign in to ${label.toLowerCase(java.util.Locale.ROOT)}</a>
@endif
