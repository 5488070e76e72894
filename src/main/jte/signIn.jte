@import dev.jarferry.http.pages.Page
@import dev.jarferry.http.pages.SignInPages
@param Page page
@param SignInPages.View view
@template.parts.layout(page = page, title = "Sign in", content = @`
  <form class="card slim stack" method="post" action="${page.link("/sign-in")}">
    <h1>Sign in</h1>
    @if(view.refused())
      <p class="notice bad" role="alert">That token is unknown or was revoked. Check that all of it was pasted.</p>
    @endif
    <input type="hidden" name="next" value="${view.next()}">
    <label class="field">Token
      <input type="password" name="token" required autofocus autocomplete="current-password" placeholder="jf_…">
    </label>
    <button class="button primary">Sign in</button>
    <p class="muted small">No token? Whoever runs this mirror makes one with<br><code>jarferry token add NAME --role write</code></p>
  </form>
`)
