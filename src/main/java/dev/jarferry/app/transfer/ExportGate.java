package dev.jarferry.app.transfer;

import static java.util.Objects.requireNonNull;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.MissingJars;
import dev.jarferry.app.verdicts.Verdicts;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.Verdict;
import dev.jarferry.model.evidence.Assessment;
import dev.jarferry.model.evidence.Dossier;
import dev.jarferry.model.evidence.EvidenceKind;
import dev.jarferry.model.evidence.Signatures;
import dev.jarferry.store.Locks;
import java.util.Optional;

/** Decides whether a revision may cross, and gives the evidence that goes with it. */
record ExportGate(Mirror mirror, ExportSet.Request request, Progress progress) {

  Dossier admit(Lock lock) {
    requireCurrent(lock);
    mirror
        .store()
        .evidence()
        .find(lock, EvidenceKind.SIGNATURES)
        .ifPresent(Signatures::requireNoneBad);
    new MissingJars(mirror.store()).notice(lock).ifPresent(progress::warn);
    if (lock.jars().isEmpty() && (request.jarsOnly() || request.fat())) {
      throw Failure.invalid(
          "set \"" + lock.set() + "\" has no flat list of jars",
          "export it without ",
          Operation.EXPORT_JARS_ONLY,
          " and ",
          Operation.EXPORT_FAT,
          ", and import it on the other side");
    }
    Optional<Assessment> verdict = new Verdicts(mirror).of(lock);
    verdict.map(Assessment::report).ifPresent(report -> requireRunning(lock, report));
    verdict
        .filter(Verdicts::isOutdated)
        .ifPresent(old -> progress.warn(Verdicts.outdated(lock.set())));
    Dossier stored = mirror.store().evidence().all(lock);
    return verdict
        .filter(found -> !Verdicts.isOutdated(found))
        .map(found -> stored.with(EvidenceKind.VERDICT, found))
        .orElse(stored);
  }

  private void requireCurrent(Lock lock) {
    mirror
        .standing(lock.set())
        .notice()
        .ifPresent(
            behind -> {
              throw new Failure(
                  Failure.Code.CONFLICT, behind.message(), requireNonNull(behind.remedy()));
            });
    Locks locks = mirror.store().locks();
    if (!locks.isInForm(lock)) {
      throw new Failure(
          Failure.Code.UNVERIFIED,
          locks.file(lock.set(), lock.revision())
              + " was rewritten, so the other side would not recognise it",
          Operation.REPAIR);
    }
  }

  private void requireRunning(Lock lock, CheckReport check) {
    if (check.verdict() == Verdict.BREAKS && !request.force()) {
      Failure refusal =
          new Failure(
              Failure.Code.BREAKS,
              "set \"" + lock.set() + "\" breaks on " + check.runtime(),
              "see the remedies with ",
              Operation.CHECK.on(lock.set()),
              ", or export it as it is with ",
              Operation.EXPORT_FORCED);
      for (CheckReport.Finding finding : check.findings()) {
        if (finding.verdict() == Verdict.BREAKS && finding.accepted() == null) {
          refusal = refusal.with("because", finding.summary());
        }
      }
      throw refusal;
    }
  }
}
