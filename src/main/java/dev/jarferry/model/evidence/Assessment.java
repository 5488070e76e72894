package dev.jarferry.model.evidence;

import static java.util.Objects.requireNonNull;

import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.Verdict;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/**
 * A verdict on a revision, with what a lock has no room for.
 *
 * @param checker the version of the rules that reached it; the released lock's own verdict has 1
 * @param remedies those of the report's findings, by id, in a form that every front end can word
 */
public record Assessment(int checker, CheckReport report, SortedMap<String, Remedy> remedies) {

  public Assessment {
    requireNonNull(report);
    remedies = new TreeMap<>(remedies);
  }

  /** A verdict that a lock holds, of which nothing more is known. */
  public static Assessment ofLock(CheckReport report) {
    return new Assessment(1, report, new TreeMap<>());
  }

  /** The latest that a revision has; empty if it was checked against no runtime. */
  public static Optional<Assessment> in(Lock lock, Dossier evidence) {
    return evidence
        .find(EvidenceKind.VERDICT)
        .or(() -> Optional.ofNullable(lock.assembly().check()).map(Assessment::ofLock));
  }

  public Remedy remedyFor(CheckReport.Finding finding) {
    return remedies.getOrDefault(finding.id(), Remedy.of(finding.remedy()));
  }

  /** Whether relocation is advised for a finding that is still open. */
  public boolean advisesRelocation() {
    return report.findings().stream()
        .anyMatch(finding -> remedyFor(finding).includes(Operation.RELOCATE));
  }

  /** Whether a finding that is still open is due to the runtime's version of Java. */
  public boolean blamesTheJava() {
    return report.findings().stream()
        .filter(finding -> finding.accepted() == null && finding.verdict() != Verdict.RUNS)
        .anyMatch(finding -> remedyFor(finding).includes(Operation.SET_JAVA));
  }

  Assessment orNewer(Assessment other) {
    return other.checker > checker ? other : this;
  }
}
