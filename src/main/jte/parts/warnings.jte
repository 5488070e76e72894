@import java.util.List
@param List<String> warnings
@if(!warnings.isEmpty())
  <div class="notice warn">
    @for(String warning : warnings)
      <p class="lines">${warning}</p>
    @endfor
  </div>
@endif
