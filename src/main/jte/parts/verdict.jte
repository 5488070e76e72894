@import dev.jarferry.model.Verdict
@param Verdict of
@param int accepted
@if(of == null)<span class="muted">not checked</span>@else<span class="badge ${of.toString()}">${of.with(accepted)}</span>@endif
