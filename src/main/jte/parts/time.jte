@import dev.jarferry.http.pages.Words
@import java.time.Instant
@param Instant at
<time datetime="${at.toString()}">${Words.time(at)}</time>
