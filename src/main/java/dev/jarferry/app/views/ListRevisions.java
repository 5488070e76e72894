package dev.jarferry.app.views;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.verdicts.Verdicts;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.SetName;
import dev.jarferry.model.evidence.Assessment;
import dev.jarferry.store.Locks;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists a set's stored revisions, the newest first. */
public final class ListRevisions {
  private final Locks locks;
  private final Verdicts verdicts;

  public record Revision(int number, int jars, long size, @Nullable CheckReport check) {}

  public ListRevisions(Mirror mirror) {
    this.locks = mirror.store().locks();
    this.verdicts = new Verdicts(mirror);
  }

  public List<Integer> numbers(SetName set) {
    return locks.revisions(set).stream().sorted(Comparator.reverseOrder()).toList();
  }

  /** Leaves out a lock that cannot be read, and a verdict that an older checker reached. */
  public List<Revision> newest(SetName set, int limit) {
    return numbers(set).stream()
        .limit(limit)
        .flatMap(number -> locks.findIfReadable(set, number).stream())
        .map(
            lock ->
                new Revision(
                    lock.revision(),
                    lock.jars().size(),
                    lock.size(),
                    verdicts
                        .stored(lock)
                        .filter(known -> !Verdicts.isOutdated(known))
                        .map(Assessment::report)
                        .orElse(null)))
        .toList();
  }
}
