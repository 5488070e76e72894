@param String name
@param String label
@param String hint
@param boolean on = false
<label class="tick">
  <input type="checkbox" name="${name}" checked="${on}">
  <span>${label}<small>${hint}</small></span>
</label>
