package dev.jarferry.model.evidence;

import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetKind;
import java.util.List;

/**
 * The keys of a set's file that a lock has no field for. A change to them makes a new revision, so
 * they never change for one.
 *
 * @param sourcesJars the files that the revision has only because of {@code sources}
 */
public record SetOptions(boolean recorded, boolean sources, List<RepoPath> sourcesJars) {
  public static final SetOptions NONE = new SetOptions(false, false, List.of());

  public SetOptions {
    sourcesJars = sourcesJars.stream().sorted().toList();
  }

  public static SetOptions of(SetDefinition definition, List<RepoPath> sourcesJars) {
    return new SetOptions(!definition.kind().isResolved(), definition.sources(), sourcesJars);
  }

  public boolean agreeWith(SetDefinition definition) {
    return equals(of(definition, sourcesJars));
  }

  /** The whole definition, of which a lock has {@code locked}. */
  public SetDefinition complete(SetDefinition locked) {
    return locked.edit().kind(recorded ? SetKind.RECORDED : locked.kind()).sources(sources).build();
  }
}
