package dev.jarferry.verdict;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.model.CheckReport;
import dev.jarferry.model.CheckReport.Finding;
import dev.jarferry.model.Lock;
import dev.jarferry.model.SetDefinition.Acceptance;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The findings that a set accepts. Locks exist in which one finding stands for all jars of another
 * Scala or Java. Its acceptance goes on covering those jars, and no later one.
 */
final class Acceptances {
  private static final Pattern PER_JAR = Pattern.compile("(scala-[\\d.]+|java)(-.*)?");

  private final Map<String, String> reasons = new LinkedHashMap<>();
  private final Optional<Lock> earlier;
  private final Set<String> used = new HashSet<>();

  /** {@code earlier} is the set's latest stored revision. */
  Acceptances(List<Acceptance> accept, Optional<Lock> earlier) {
    accept.stream()
        .filter(not(Acceptance::concernsTheAudit))
        .forEach(acceptance -> reasons.put(acceptance.finding(), acceptance.reason()));
    this.earlier = earlier;
  }

  Optional<String> reasonFor(Cause cause) {
    Optional<String> id =
        reasons.containsKey(cause.id())
            ? Optional.of(cause.id())
            : reasons.keySet().stream().filter(other -> stoodFor(other, cause)).findFirst();
    id.ifPresent(used::add);
    return id.map(reasons::get);
  }

  /** The ids that covered none of the causes that were asked about. */
  List<String> unused() {
    return reasons.keySet().stream().filter(not(used::contains)).toList();
  }

  private boolean stoodFor(String id, Cause cause) {
    String kind = kindOf(cause.id());
    if (!(kind.equals("java") ? kind.equals(kindOf(id)) : !kind.isEmpty() && kind.equals(id))) {
      return false;
    }
    CheckReport verdict = earlier.map(lock -> lock.assembly().check()).orElse(null);
    if (verdict == null) {
      return id.equals(kind);
    }
    boolean isNew =
        id.equals(kind)
            && earlier.orElseThrow().definition().accept().stream()
                .noneMatch(acceptance -> acceptance.finding().equals(id));
    // Once an acceptance has been applied, its reason marks the findings that it covers.
    Set<String> marks =
        earlier.orElseThrow().definition().accept().stream()
            .filter(acceptance -> acceptance.finding().equals(id))
            .map(Acceptance::reason)
            .collect(toSet());
    return verdict.findings().stream()
        .filter(
            finding ->
                kindOf(finding.id()).equals(kind)
                    && finding.modules().containsAll(cause.modules())
                    && needsNoNewerJava(finding, cause))
        .anyMatch(
            finding -> isNew || finding.id().equals(id) || marks.contains(finding.accepted()));
  }

  private static boolean needsNoNewerJava(Finding finding, Cause cause) {
    return !cause.id().startsWith("java-") || javaOf(cause.id()) <= javaOf(finding.id());
  }

  private static int javaOf(String id) {
    return Integer.parseInt(id.split("-", -1)[1]);
  }

  private static String kindOf(String id) {
    Matcher parts = PER_JAR.matcher(id);
    return parts.matches() ? parts.group(1) : "";
  }
}
