package dev.jarferry.review;

import dev.jarferry.audit.Report;
import dev.jarferry.audit.Subject;
import dev.jarferry.audit.Vulnerability;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.Severity;
import dev.jarferry.model.Verdict;
import dev.jarferry.model.evidence.Build;
import dev.jarferry.model.evidence.Signatures;
import dev.jarferry.model.evidence.Trial;
import dev.jarferry.model.evidence.Trials;
import dev.jarferry.review.Point.Tone;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Words the rows of one set's decision. What was not checked is never called fine. */
record Points(Chapter set) {
  private static final int MAX_LINES = 3;
  private static final int MAX_LINE_LENGTH = 170;

  List<Point> all() {
    return Stream.of(
            List.of(changes(), advisories(), licenses(), signatures()),
            set.builds().isEmpty() ? List.of(verdict(), trial()) : List.of(builds()),
            List.of(acceptances(), policy()))
        .flatMap(List::stream)
        .toList();
  }

  private Point builds() {
    List<Build> all = set.builds();
    long unproven = all.stream().filter(build -> !build.proven()).count();
    return point(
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

  private Point changes() {
    Changes changes = set.changes();
    String tally =
        Stream.of("new", "changed", "gone")
            .map(
                kind ->
                    changes.all().stream().filter(change -> change.kind().equals(kind)).count()
                        + " "
                        + kind)
            .filter(part -> !part.startsWith("0 "))
            .collect(Collectors.joining(", "));
    return point(
        "Libraries",
        Tone.PLAIN,
        changes.since() == 0
            ? changes.all().size() + " new, with no earlier revision to compare"
            : (tally.isEmpty() ? "None changed" : tally) + " since revision " + changes.since(),
        changes.all().stream()
            .map(
                change ->
                    changes.since() == 0 ? change.module() + " " + change.to() : change.toString()),
        "changes");
  }

  private Point advisories() {
    Report report = set.report();
    if (!report.checked()) {
      return point(
          "Advisories",
          Tone.UNCHECKED,
          "Not checked: the mirror has no advisories",
          Stream.empty(),
          "advisories");
    }
    boolean grave =
        report.open().keySet().stream().anyMatch(level -> level.compareTo(Severity.HIGH) >= 0);
    boolean unseen =
        !set.subject().surveyed()
            || set.subject().items().stream().anyMatch(item -> item.facts().unreadable());
    return point(
        "Advisories",
        grave
            ? Tone.BAD
            : !report.vulnerabilities().isEmpty() ? Tone.LOOK : unseen ? Tone.UNCHECKED : Tone.GOOD,
        report.tally()
            + ", by the "
            + report.advisories()
            + (unseen ? "; some jars were not opened" : ""),
        report.vulnerabilities().stream()
            .map(
                one ->
                    "%s%s %s in %s, %s; %s"
                        .formatted(
                            one.accepted() ? "accepted: " : "",
                            one.severity(),
                            one.commonName(),
                            one.coordinate().substring(one.coordinate().indexOf(':') + 1),
                            (one.found().stream().allMatch(Vulnerability.Occurrence::embedded)
                                    ? "inside a jar that is "
                                    : "")
                                + one.place().words(),
                            one.fix())),
        "advisories");
  }

  private Point licenses() {
    List<Report.Licensed> look = set.report().licensesToLookAt();
    SortedMap<String, List<String>> grouped =
        look.stream()
            .collect(
                Collectors.groupingBy(
                    Report.Licensed::spdx,
                    TreeMap::new,
                    Collectors.mapping(
                        one -> one.coordinate().substring(one.coordinate().indexOf(':') + 1),
                        Collectors.toList())));
    return look.isEmpty()
        ? point(
            "Licences",
            Tone.GOOD,
            "None needs a look",
            Stream.of(String.join(", ", set.report().licenseCounts().keySet()))
                .filter(ids -> !ids.isEmpty()),
            "licences")
        : point(
            "Licences",
            breaks("deny_licenses") ? Tone.BAD : Tone.LOOK,
            look.size()
                + " of "
                + set.report().licenses().size()
                + (look.size() == 1 ? " needs a look" : " need a look"),
            grouped.entrySet().stream()
                .map(group -> group.getKey() + ": " + String.join(", ", group.getValue())),
            "licences");
  }

  private Point signatures() {
    Set<String> statuses = set.report().signatures().keySet();
    List<String> changed = set.report().keyChanges();
    Tone tone =
        breaks("require_signatures") || statuses.contains(Signatures.Status.BAD.toString())
            ? Tone.BAD
            : !changed.isEmpty()
                ? Tone.LOOK
                : statuses.isEmpty()
                    ? Tone.PLAIN
                    : statuses.equals(Set.of(Signatures.Status.GOOD.toString()))
                        ? Tone.GOOD
                        : Tone.UNCHECKED;
    return point(
        "Signatures",
        tone,
        set.report().signatureTally()
            + (changed.isEmpty()
                ? ""
                : "; " + count(changed.size(), "change", "changes") + " of key"),
        changed.stream(),
        "jars");
  }

  private Point verdict() {
    CheckReport check = set.check();
    if (check == null) {
      return point(
          "Verdict", Tone.UNCHECKED, "Not checked against a runtime", Stream.empty(), "verdict");
    }
    boolean breaks = check.verdict() == Verdict.BREAKS;
    boolean vouched = set.trials().vouchFor(set.form().fat());
    return point(
        "Verdict",
        breaks && !vouched
            ? Tone.BAD
            : check.verdict() == Verdict.RUNS && check.accepted() == 0 ? Tone.GOOD : Tone.LOOK,
        check.verdict().with(check.accepted())
            + " on "
            + check.runtime()
            + ", judged by linking"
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
      return point(
          "Trial",
          breaks("require_trial") ? Tone.BAD : Tone.UNCHECKED,
          "Not tried on Spark",
          Stream.empty(),
          "verdict");
    }
    Trial telling = trials.failures(fat).stream().findFirst().or(trials::mostTelling).orElseThrow();
    return point(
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

  private Point acceptances() {
    List<Subject.Accepted> all = set.subject().accepted();
    long lapsed = all.stream().filter(Subject.Accepted::lapsed).count();
    return point(
        "Acceptances",
        all.isEmpty() ? Tone.PLAIN : Tone.LOOK,
        all.isEmpty()
            ? "None"
            : count(all.size(), "finding", "findings")
                + " accepted by the set's owner"
                + (lapsed == 0 ? "" : "; " + lapsed + " no longer"),
        all.stream().map(one -> one.finding() + ", " + one.term() + ": " + one.reason()),
        "acceptances");
  }

  private Point policy() {
    List<String> rules = set.policy().rules();
    int broken = set.report().violations().size();
    return point(
        "Policy",
        rules.isEmpty() ? Tone.PLAIN : broken == 0 ? Tone.GOOD : Tone.BAD,
        rules.isEmpty()
            ? "None is set"
            : broken == 0
                ? (leansOnAcceptances() ? "Met, counting the acceptances" : "Met")
                : "Broken, in " + count(broken, "way", "ways"),
        rules.isEmpty() ? Stream.empty() : Stream.of("It asks for " + String.join("; ", rules)),
        "acceptances");
  }

  private boolean leansOnAcceptances() {
    return set.lock().definition().accept().stream()
        .anyMatch(SetDefinition.Acceptance::concernsTheAudit);
  }

  private boolean breaks(String rule) {
    return set.report().violations().stream().anyMatch(violation -> violation.rule().equals(rule));
  }

  private static Point point(
      String title, Tone tone, String headline, Stream<String> facts, String section) {
    List<String> all =
        facts
            .map(
                line ->
                    line.length() > MAX_LINE_LENGTH
                        ? line.substring(0, MAX_LINE_LENGTH) + "…"
                        : line)
            .toList();
    return new Point(
        title,
        tone,
        Character.toUpperCase(headline.charAt(0)) + headline.substring(1),
        all.size() <= MAX_LINES + 1
            ? all
            : Stream.concat(
                    all.stream().limit(MAX_LINES),
                    Stream.of("and " + (all.size() - MAX_LINES) + " more"))
                .toList(),
        section);
  }

  static String count(long number, String one, String several) {
    return number + " " + (number == 1 ? one : several);
  }
}
