package dev.jarferry.app.runtimes;

import dev.jarferry.app.Mirror;
import dev.jarferry.runtime.Runtimes;
import java.util.List;

/** Lists the stored fingerprints. */
public final class ListRuntimes {
  private final Runtimes runtimes;

  public record Result(List<RuntimeSummary> runtimes) {}

  public ListRuntimes(Mirror mirror) {
    this.runtimes = new Runtimes(mirror.store().folder());
  }

  public Result run() {
    return new Result(
        runtimes.names().stream()
            .map(name -> RuntimeSummary.of(name, runtimes.file(name)))
            .toList());
  }
}
