@param Object of
@if(of != null)<span class="badge ${of.toString()}">${of.toString()}</span>@endif
