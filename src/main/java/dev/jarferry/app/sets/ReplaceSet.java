package dev.jarferry.app.sets;

import dev.jarferry.app.Mirror;
import dev.jarferry.io.Fields;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.store.SetFiles;
import java.util.Optional;

/** Gives a set a whole new definition, and syncs it. */
public final class ReplaceSet {
  private final Mirror mirror;

  /** {@code basis} is the definition that it is meant to replace; empty for a new set. */
  public record Request(SetName set, Optional<SetDefinition> basis, SetDefinition definition) {}

  public ReplaceSet(Mirror mirror) {
    this.mirror = mirror;
  }

  /** What the set's file says now. */
  public Optional<SetDefinition> present(SetName set) {
    return mirror.store().sets().find(set);
  }

  /** A request to replace the present definition by one with the fields of a set's file. */
  public Request read(SetName set, Fields fields) {
    SetDefinition definition = SetFiles.parse(fields);
    return new Request(set, present(set), definition);
  }

  public SyncSet.Result run(Request request, Progress progress) {
    return new SyncSet(mirror)
        .change(request.set(), SetChange.of(present -> replacing(present, request)), progress);
  }

  /** The request's definition, unless that would replace one that its author has not seen. */
  public static SetDefinition replacing(Optional<SetDefinition> present, Request request) {
    if (!present.equals(request.basis()) && !present.equals(Optional.of(request.definition()))) {
      throw new Failure(
          Failure.Code.CONFLICT,
          "set \"%s\" was %s by someone else meanwhile, so this change was not made"
              .formatted(request.set(), present.isEmpty() ? "removed" : "changed"),
          "look at the set as it is now, and make the change again");
    }
    return request.definition();
  }
}
