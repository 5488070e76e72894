package dev.jarferry.review;

import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Verdict;
import dev.jarferry.model.evidence.Build;
import dev.jarferry.model.evidence.Trial;
import dev.jarferry.model.evidence.Trials;
import dev.jarferry.review.Point.Tone;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Words the rows of a decision that say how far a set is known to run. */
record Proofs(Chapter set) {
  List<Point> all() {
    return set.builds().isEmpty() ? List.of(verdict(), trial()) : List.of(builds());
  }

  private Point builds() {
    List<Build> all = set.builds();
    long unproven = all.stream().filter(build -> !build.proven()).count();
    return Point.of(
        "Builds",
        unproven == 0 ? Tone.GOOD : Tone.UNCHECKED,
        all.size()
            + " recorded; "
            + all.stream()
                .map(Build::secondRun)
                .max(Comparator.naturalOrder())
                .map(worst -> (unproven == 0 ? "for each, " : "for at least one, ") + worst.claim())
                .orElseThrow(),
        all.stream()
            .map(
                build ->
                    (build.proven() ? "proven: " : "not proven: ")
                        + build.command()
                        + ", in "
                        + build.project()),
        "verdict");
  }

  private Point verdict() {
    CheckReport check = set.check();
    if (check == null) {
      return Point.of(
          "Verdict", Tone.UNCHECKED, "Not checked against a runtime", Stream.empty(), "verdict");
    }
    boolean breaks = check.verdict() == Verdict.BREAKS;
    boolean vouched = set.trials().vouchFor(set.form().fat());
    return Point.of(
        "Verdict",
        breaks && !vouched
            ? Tone.BAD
            : check.verdict() != Verdict.RUNS || check.accepted() > 0
                ? Tone.LOOK
                : set.hasOlderVerdict() ? Tone.UNCHECKED : Tone.GOOD,
        check.verdict().with(check.accepted())
            + " on "
            + check.runtime()
            + (set.hasOlderVerdict() ? ", judged by an older checker" : ", judged by linking")
            + (!breaks
                ? ""
                : vouched ? "; a passed trial outweighs it" : "; only a forced export carries it"),
        check.findings().stream()
            .filter(finding -> finding.accepted() == null)
            .map(CheckReport.Finding::summary),
        "verdict");
  }

  private Point trial() {
    Trials trials = set.trials();
    boolean fat = set.form().fat();
    if (trials.trials().isEmpty()) {
      return Point.of(
          "Trial",
          set.breaks("require_trial") ? Tone.BAD : Tone.UNCHECKED,
          "Not tried on Spark",
          Stream.empty(),
          "verdict");
    }
    Trial telling = trials.failures(fat).stream().findFirst().or(trials::mostTelling).orElseThrow();
    return Point.of(
        "Trial",
        !trials.failures(fat).isEmpty()
            ? Tone.BAD
            : trials.vouchFor(fat) && telling.passed() ? Tone.GOOD : Tone.LOOK,
        telling.claim()
            + ", on "
            + telling.day()
            + (!trials.failures(fat).isEmpty()
                ? "; only a forced export carries it"
                : trials.deciding(fat).isEmpty() ? "; not as it crosses here" : ""),
        trials.trials().stream().filter(other -> !other.equals(telling)).map(Trial::claim),
        "verdict");
  }
}
