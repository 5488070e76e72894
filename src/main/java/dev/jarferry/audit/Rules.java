package dev.jarferry.audit;

import dev.jarferry.model.Operation;
import dev.jarferry.model.Policy;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.SetName;
import dev.jarferry.model.evidence.Signatures;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Applies a policy to one subject. Whatever crosses counts, whether or not a job loads it. */
record Rules(Policy policy, Subject subject) {
  /** What cannot be checked does not pass. */
  List<Violation> violations(boolean checked, List<Vulnerability> found) {
    List<Violation> all = new ArrayList<>();
    if (subject.scope() == Subject.Scope.PAST) {
      return all;
    }
    if (policy.denySeverity() != null && !checked) {
      all.add(
          new Violation(
              "deny_severity",
              subject.set(),
              null,
              "vulnerabilities were not checked, because there are no advisories here",
              Remedy.of(
                  "get them with ",
                  Operation.IMPORT_ADVISORIES,
                  ", or in a bundle that was exported with ",
                  Operation.EXPORT_ADVISORIES)));
    }
    for (Vulnerability one : found) {
      if (policy.denies(one.severity())) {
        Vulnerability.Occurrence first = one.found().get(0);
        String change =
            first.embedded()
                ? "use a " + first.file() + " without it"
                : one.fixedIn() == null ? "drop it" : "use " + one.fixedIn() + " or later";
        unlessAccepted(
                "deny_severity",
                one.commonName(),
                one.ids(),
                "%s (%s) is in %s%s; %s"
                    .formatted(
                        one.commonName(),
                        one.severity(),
                        one.coordinate(),
                        first.embedded()
                            ? ", inside " + first.file()
                            : first.neededBy().isEmpty()
                                ? ""
                                : ", which "
                                    + first.neededBy().get(first.neededBy().size() - 1)
                                    + " needs",
                        one.fix()),
                change)
            .ifPresent(all::add);
      }
    }
    subject.items().forEach(item -> all.addAll(of(item)));
    Subject.Form untried = subject.untried();
    if (policy.requireTrial() && untried != null) {
      all.add(
          new Violation(
              "require_trial",
              subject.set(),
              null,
              "this revision has no passed trial" + (untried.fat() ? " as a fat jar" : ""),
              Remedy.of(
                  "try it, with ",
                  (untried.fat() ? Operation.TRY_FAT : Operation.TRY)
                      .on(Objects.requireNonNull(subject.set()), "JOB"))));
    }
    return all.stream().distinct().toList();
  }

  private List<Violation> of(Item item) {
    List<Violation> all = new ArrayList<>();
    item.allLicenses()
        .forEach(
            (library, licensing) -> {
              if (licensing.isDeniedBy(policy)) {
                String id = "license:" + library.module();
                unlessAccepted(
                        "deny_licenses",
                        id,
                        List.of(id),
                        "the licence of "
                            + library
                            + (library.equals(item.library())
                                ? ""
                                : ", inside " + item.file() + ",")
                            + " is "
                            + licensing.expression(),
                        "drop it")
                    .ifPresent(all::add);
              }
            });
    Signatures.Signature signature = item.signature();
    if (policy.requireSignatures()
        && subject.scope() == Subject.Scope.REVISION
        && !item.own()
        && item.file().endsWith(".jar")
        && (signature == null || signature.status() != Signatures.Status.GOOD)) {
      String id = "signature:" + item.library().module();
      unlessAccepted(
              "require_signatures",
              id,
              List.of(id),
              item.library()
                  + " has no good signature: "
                  + item.signatureStatus()
                  + (signature == null || signature.key() == null ? "" : " " + signature.key()),
              signature == null
                  ? Remedy.of(
                      "have it checked with ",
                      Operation.UPDATE.on(Objects.requireNonNull(subject.set())))
                  : signature.status() == Signatures.Status.UNKNOWN_KEY
                      ? Remedy.of("add its publisher's key with ", Operation.ADD_PUBLISHER)
                      : "use a signed version")
          .ifPresent(all::add);
    }
    return all;
  }

  private Optional<Violation> unlessAccepted(
      String rule, String finding, List<String> ids, String message, Object change) {
    Optional<Subject.Accepted> accepted = subject.acceptanceOf(ids);
    if (accepted.filter(one -> !one.lapsed()).isPresent()) {
      return Optional.empty();
    }
    SetName set = subject.set();
    return Optional.of(
        new Violation(
            rule,
            set,
            set == null ? null : finding,
            message + accepted.map(one -> "; its acceptance ended on " + one.until()).orElse(""),
            set == null
                ? Remedy.of(change)
                : accepted.isPresent()
                    ? Remedy.of(change, ", or give the acceptance a later day as its until")
                    : Remedy.of(change, ", or add ", Operation.ACCEPT.on(set, finding))));
  }
}
