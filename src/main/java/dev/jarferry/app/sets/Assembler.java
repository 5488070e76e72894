package dev.jarferry.app.sets;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.runtimes.AddRuntime;
import dev.jarferry.assembly.MadeJars;
import dev.jarferry.assembly.OwnFiles;
import dev.jarferry.assembly.Relocator;
import dev.jarferry.model.Assembly;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.model.Verdict;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.store.Staging;
import dev.jarferry.verdict.Relocation;
import dev.jarferry.verdict.RuntimeCheck;
import java.util.List;
import java.util.SortedMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Turns a set's closure into its flat list: own files, the check, relocation and omissions. */
final class Assembler {
  private static final int MAX_WARNED_FINDINGS = 3;

  private final Mirror mirror;

  Assembler(Mirror mirror) {
    this.mirror = mirror;
  }

  /**
   * Gives {@code resolved}, whose flat list is still its closure, its final one. Whatever it makes
   * is staged, and the same inputs make the same bytes.
   */
  Lock assemble(Lock resolved, SetDefinition definition, Staging staging, Progress progress) {
    String runtime = definition.runtime();
    if (runtime == null && (definition.relocate() || definition.omitProvided())) {
      throw Failure.invalid(
          "relocate and omit_provided depend on a runtime, and set \""
              + resolved.set()
              + "\" names none",
          "name one, as with --runtime spark-3.5.5");
    }
    if (!definition.kind().hasFlatList()) {
      return resolved;
    }
    MadeJars made = new MadeJars(staging);
    OwnFiles own = ownFiles(definition);
    SortedMap<String, Digest> ownDigests = own.digests();
    List<Jar> jars =
        Stream.concat(own.stage(resolved.set(), staging, made).stream(), resolved.jars().stream())
            .toList();
    if (runtime == null) {
      return resolved.assembled(
          jars, new Assembly(ownDigests, null, null, List.of(), null), made.files());
    }
    try (Fingerprint fingerprint = new AddRuntime(mirror).open(runtime, progress)) {
      Function<List<Jar>, RuntimeCheck> open =
          flatList -> {
            progress.step("checking " + resolved.set() + " on " + runtime);
            return new RuntimeCheck(
                fingerprint, resolved.withJars(flatList), definition.accept(), staging::locate);
          };
      Relocation relocation;
      try (RuntimeCheck check = open.apply(jars)) {
        jars = check.markProvided();
        relocation = definition.relocate() ? check.relocation() : Relocation.NONE;
      }
      boolean relocates = !relocation.packages().isEmpty();
      if (relocates) {
        jars = Relocator.apply(relocation, jars, staging, made, progress);
      }
      if (definition.omitProvided()) {
        jars = jars.stream().filter(jar -> !jar.provided()).toList();
      }
      CheckReport report;
      try (RuntimeCheck check = open.apply(jars)) {
        report = check.assess(runtime).report();
      }
      warn(resolved.set(), report, progress);
      Coordinate servedAs = relocates ? made.aggregate(resolved.set(), jars) : null;
      return resolved.assembled(
          jars,
          new Assembly(ownDigests, fingerprint.digest(), report, relocation.moves(), servedAs),
          made.files());
    }
  }

  /** Whether what {@code lock} was assembled from, besides its definition, is unchanged. */
  boolean isCurrent(Lock lock, SetDefinition definition) {
    if (!ownFiles(definition).digests().equals(lock.assembly().ownFiles())) {
      return false;
    }
    Runtimes runtimes = new Runtimes(mirror.store().folder());
    String runtime = definition.runtime();
    if (runtime == null || !definition.kind().hasFlatList() || !runtimes.has(runtime)) {
      return true;
    }
    try (Fingerprint fingerprint = runtimes.open(runtime)) {
      return fingerprint.digest().equals(lock.assembly().runtime());
    }
  }

  private OwnFiles ownFiles(SetDefinition definition) {
    return new OwnFiles(definition.files(), mirror.store().folder().sets());
  }

  private static void warn(SetName set, CheckReport report, Progress progress) {
    if (report.verdict() == Verdict.RUNS) {
      return;
    }
    StringBuilder text =
        new StringBuilder(
            "set \"%s\" on %s: %s".formatted(set, report.runtime(), report.verdict()));
    report.findings().stream()
        .filter(finding -> finding.accepted() == null)
        .limit(MAX_WARNED_FINDINGS)
        .forEach(
            finding ->
                text.append("\n  ")
                    .append(finding.summary())
                    .append("\n    to go on: ")
                    .append(finding.remedy()));
    progress.warn(text + "\n  jarferry check " + set + " shows every finding");
  }
}
