package dev.jarferry.app.sets;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;

/** Gives a set a whole new definition, and syncs it. */
public final class ReplaceSet {
  private final Mirror mirror;

  public record Request(SetName set, SetDefinition definition) {}

  public ReplaceSet(Mirror mirror) {
    this.mirror = mirror;
  }

  public SyncSet.Result run(Request request, Progress progress) {
    return new SyncSet(mirror)
        .edit(request.set(), present -> request.definition(), false, progress);
  }
}
