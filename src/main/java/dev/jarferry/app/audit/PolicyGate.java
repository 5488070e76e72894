package dev.jarferry.app.audit;

import dev.jarferry.advisory.Advisories;
import dev.jarferry.app.Mirror;
import dev.jarferry.audit.Auditor;
import dev.jarferry.audit.Report;
import dev.jarferry.audit.Subject;
import dev.jarferry.audit.Violation;
import dev.jarferry.bundle.BundleReader;
import dev.jarferry.bundle.Manifest;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Policy;
import dev.jarferry.model.Progress;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.Verdict;
import dev.jarferry.model.evidence.Assessment;
import dev.jarferry.model.evidence.Dossier;
import dev.jarferry.model.evidence.EvidenceKind;
import dev.jarferry.model.evidence.Expiries;
import dev.jarferry.model.evidence.Trials;
import java.util.List;

/** Applies a mirror's policy wherever a revision is made, leaves or arrives. */
public final class PolicyGate {
  private static final int MAX_NAMED = 10;

  private final Mirror mirror;
  private final Policy policy;
  private final Progress progress;

  public PolicyGate(Mirror mirror, Progress progress) {
    this.mirror = mirror;
    this.policy = mirror.settings().policy();
    this.progress = progress;
  }

  /**
   * Says after a sync what would stop an export, or with no such thing, what is known against the
   * set.
   */
  public void warn(Lock lock) {
    Dossiers dossiers = new Dossiers(mirror.store());
    try {
      Advisories advisories = Advisories.in(mirror.store().folder());
      if (advisories.edition().isEmpty() && policy.equals(Policy.NONE)) {
        dossiers.survey(lock);
        return;
      }
      Report report =
          audit(new Auditor(advisories, policy), lock, dossiers.of(lock), Subject.Form.WHOLE);
      report.violations().stream()
          .limit(MAX_NAMED)
          .forEach(
              one ->
                  progress.warn(
                      Notice.of(
                              "set \"" + lock.set() + "\" breaks the policy: " + one.message(),
                              one.remedy())
                          .about(Notice.Topic.AUDIT)));
      if (!report.open().isEmpty() || report.violations().size() > MAX_NAMED) {
        progress.warn(
            Notice.of(
                    "vulnerabilities in set \"%s\": %s%s"
                        .formatted(
                            lock.set(),
                            report.tally(),
                            report.checked() ? ", by the " + report.advisories() : ""),
                    Operation.AUDIT.on(lock.set()),
                    " shows all")
                .about(Notice.Topic.AUDIT));
      }
    } catch (Failure unreadable) {
      // The revision is stored by now, so the sync has not failed.
      progress.warn(
          Notice.of(
              "set \"" + lock.set() + "\" was not audited: " + unreadable.getMessage(),
              unreadable.remedy()));
    }
  }

  /**
   * Fails unless a revision may be exported. {@code force} only outweighs the verdict.
   *
   * @param evidence as {@link Dossiers} gives it
   */
  public void admitExport(
      Auditor auditor, Lock lock, Dossier evidence, Subject.Form form, boolean force) {
    Report report = audit(auditor, lock, evidence, form);
    if (!report.violations().isEmpty()) {
      throw refusal(lock, report, "the policy", Remedy.of());
    }
    Expiries dates = Expiries.in(evidence);
    List<CheckReport.Finding> findings =
        Assessment.in(lock, evidence).map(verdict -> verdict.report().findings()).orElse(List.of());
    boolean vouched = force || Trials.in(evidence).vouchFor(form.fat());
    for (SetDefinition.Acceptance one : lock.definition().accept()) {
      if (!vouched
          && dates.lapsed().contains(one.finding())
          && !one.concernsTheAudit()
          && findings.stream()
              .anyMatch(
                  finding ->
                      finding.verdict() == Verdict.BREAKS
                          && one.reason().equals(finding.accepted()))) {
        throw new Failure(
            Failure.Code.BREAKS,
            "set \"%s\" breaks without its acceptance of %s, which ended on %s"
                .formatted(lock.set(), one.finding(), dates.until().get(one.finding())),
            "give the acceptance a later day as its until, or export the set as it is with ",
            Operation.EXPORT_FORCED);
      }
    }
    if (!dates.lapsed().isEmpty()) {
      new Dossiers(mirror.store()).keep(lock, EvidenceKind.EXPIRIES, dates);
    }
  }

  /**
   * Fails unless this side's policy lets these sets of a verified bundle in. Its acceptances count
   * as its export judged them, and what this side has learnt about the same revision counts too.
   *
   * @param jarsOnly whether only the flat lists are taken
   */
  public void admitArrival(BundleReader bundle, List<Manifest> sets, boolean jarsOnly) {
    if (policy.equals(Policy.NONE)) {
      return;
    }
    Auditor auditor = auditorFor(bundle);
    for (Manifest set : sets) {
      Report report =
          audit(
              auditor,
              set.lock(),
              mirror
                  .store()
                  .evidence()
                  .with(set.set(), set.lockDigest(), bundle.evidence(set.set())),
              new Subject.Form(jarsOnly, set.fat()));
      if (!report.violations().isEmpty()) {
        throw refusal(
            set.lock(),
            report,
            "this side's policy",
            Remedy.of(
                report.checked() || policy.denySeverity() == null
                    ? "where the set was made, "
                    : ""));
      }
    }
  }

  /** With this side's policy, and the newer of its own and the bundle's advisories. */
  Auditor auditorFor(BundleReader bundle) {
    return new Auditor(
        bundle
            .advisories()
            .map(carried -> new ManageAdvisories(mirror).known(progress).and(carried.lines()).all())
            .orElseGet(() -> Advisories.in(mirror.store().folder())),
        policy);
  }

  private Report audit(Auditor auditor, Lock lock, Dossier evidence, Subject.Form form) {
    Report report = auditor.audit(List.of(Subject.of(lock, evidence, form)));
    report
        .warnings()
        .forEach(
            warning ->
                progress.warn(
                    Notice.of("set \"" + lock.set() + "\": " + warning).about(Notice.Topic.AUDIT)));
    return report;
  }

  private static Failure refusal(Lock lock, Report report, String whose, Remedy where) {
    List<Violation> all = report.violations();
    Failure refusal =
        new Failure(
            Failure.Code.DENIED,
            "set \"" + lock.set() + "\" breaks " + whose,
            where,
            all.size() > 1 ? "for the first, " : "",
            all.get(0).remedy());
    for (Violation one : all.subList(0, Math.min(all.size(), MAX_NAMED))) {
      refusal = refusal.with("because", one.message());
    }
    refusal =
        all.size() > MAX_NAMED ? refusal.with("and", (all.size() - MAX_NAMED) + " more") : refusal;
    return report.checked() ? refusal.with("by the", String.valueOf(report.advisories())) : refusal;
  }
}
