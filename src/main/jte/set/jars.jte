@import dev.jarferry.app.views.ShowSet
@import dev.jarferry.http.pages.Page
@import dev.jarferry.io.Sizes
@param Page page
@param ShowSet.Result set
<section id="jars" class="card flush">
  @if(!set.definition().kind().hasFlatList())
    <h2>Libraries</h2>
    <table>
      <tbody>
      @for(var library : set.definition().packages())
        <tr><th scope="row"><a href="${page.link("/maven/" + library.folder().urlEncoded() + "/")}">${library.toString()}</a></th></tr>
      @endfor
      </tbody>
    </table>
  @else
    <h2>Jars <span class="muted">${set.jars().size()} on the class path, ${Sizes.format(set.jars().stream().mapToLong(jar -> jar.size()).sum())}</span></h2>
    <table>
      <thead><tr><th>File</th><th>Group</th><th>Licence</th><th class="number">Size</th></tr></thead>
      <tbody>
      @for(var jar : set.jars())
        @template.set.jar(page = page, jar = jar, omitted = false)
      @endfor
      @for(var jar : set.omitted())
        @template.set.jar(page = page, jar = jar, omitted = true)
      @endfor
      </tbody>
    </table>
  @endif
</section>
