package dev.jarferry.verdict;

import dev.jarferry.model.Operation;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.SetName;
import dev.jarferry.model.Verdict;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Words the remedy for each cause, with relocation first wherever that would help. */
final class Advice {
  private final SetName set;
  private final RelocationPlanner plan;
  private final List<Cause> before;
  private final List<Cause> after;

  /**
   * {@code before} and {@code after} are the open causes without and with the moves of {@code
   * plan}.
   */
  Advice(SetName set, RelocationPlanner plan, List<Cause> before, List<Cause> after) {
    this.set = set;
    this.plan = plan;
    this.before = before;
    this.after = after;
  }

  Remedy on(Cause cause) {
    if (cause.conflicts().isEmpty()
        || asksForAnOlderVersion(cause)
        || before.stream().noneMatch(open -> open.id().equals(cause.id()))) {
      return cause.remedy();
    }
    Optional<String> obstacle =
        cause.conflicts().stream()
            .filter(
                conflict -> Collections.disjoint(conflict.hidden().packages(), plan.result().moved))
            .flatMap(conflict -> plan.obstacleTo(conflict).stream())
            .findFirst();
    if (obstacle.isPresent()) {
      return Remedy.of(
          "this needs another version, and cannot be relocated, because " + obstacle.get() + "; ",
          cause.remedy());
    }
    Verdict worst =
        before.stream().map(Cause::verdict).max(Comparator.naturalOrder()).orElseThrow();
    return after.stream()
        .filter(left -> left.verdict().compareTo(worst) >= 0 || left.id().equals(cause.id()))
        .findFirst()
        .map(
            left ->
                Remedy.of(
                    cause.remedy(),
                    "; relocation is not enough, as it would leave this: " + left.summary()))
        .orElse(Remedy.of(Operation.RELOCATE.on(set), ", or ", cause.remedy()));
  }

  /** Moving it would bring back the faults that the runtime's release has mended. */
  private static boolean asksForAnOlderVersion(Cause cause) {
    return cause.id().startsWith("replaced-")
        && cause.conflicts().stream()
            .allMatch(conflict -> conflict.hidden().name().isOlderThan(conflict.winner().name()));
  }
}
