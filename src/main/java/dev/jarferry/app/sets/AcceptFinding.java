package dev.jarferry.app.sets;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;

/**
 * Records why a finding is harmless, and syncs the set. Whatever else changes the set meanwhile
 * holds too.
 */
public final class AcceptFinding {
  private final Mirror mirror;

  public record Request(SetName set, SetDefinition.Acceptance acceptance) {}

  public AcceptFinding(Mirror mirror) {
    this.mirror = mirror;
  }

  public SyncSet.Result run(Request request, Progress progress) {
    return new SyncSet(mirror)
        .change(
            request.set(),
            SetChange.of(
                present ->
                    present
                        .orElseThrow(() -> mirror.noSuchSet(request.set()))
                        .accepting(request.acceptance())),
            progress);
  }

  /** Takes an acceptance back. One that is gone already is no fault. */
  public SyncSet.Result withdraw(SetName set, String finding, Progress progress) {
    return new SyncSet(mirror)
        .change(
            set,
            SetChange.of(
                present -> {
                  SetDefinition old = present.orElseThrow(() -> mirror.noSuchSet(set));
                  return old.edit()
                      .accept(
                          old.accept().stream()
                              .filter(given -> !given.finding().equals(finding))
                              .toList())
                      .build();
                }),
            progress);
  }
}
