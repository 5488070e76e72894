package dev.jarferry.app;

import com.fasterxml.jackson.annotation.JsonValue;
import java.util.List;
import java.util.Map;

/**
 * A result for each set that a request concerned. The JSON for one set is that set's result alone.
 */
public record PerSet<T>(List<T> sets) {

  @JsonValue
  Object json() {
    return sets.size() == 1 ? sets.get(0) : Map.of("sets", sets);
  }
}
