package dev.jarferry.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jarferry.io.Digests;
import dev.jarferry.linker.SetJar;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.Verdict;
import dev.jarferry.runtime.RuntimeJar;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One reason why a set does not simply run.
 *
 * @param verdict {@code RUNS} if it is confined to a side path, and is only worth a note
 * @param remedy what to do if relocation cannot help
 * @param conflicts what relocation would have to move, if it might help
 * @param misfit the jar of which the remedy wants another release, if it cannot name one
 */
record Cause(
    String id,
    Verdict verdict,
    String summary,
    List<ModuleId> modules,
    List<CheckReport.Reference> references,
    Remedy remedy,
    List<Conflict> conflicts,
    @Nullable SetJar misfit) {

  Cause(
      String id,
      Verdict verdict,
      String summary,
      List<ModuleId> modules,
      List<CheckReport.Reference> references,
      Remedy remedy,
      List<Conflict> conflicts) {
    this(id, verdict, summary, modules, references, remedy, conflicts, null);
  }

  Cause(
      String id,
      Verdict verdict,
      String summary,
      SetJar jar,
      Remedy remedy,
      List<Conflict> conflicts) {
    this(id, verdict, summary, List.of(jar.origin().module()), List.of(), remedy, conflicts);
  }

  Cause wantingAnotherReleaseOf(SetJar jar) {
    return new Cause(id, verdict, summary, modules, references, remedy, conflicts, jar);
  }

  /** Whether it says that {@code jar} breaks on another module of its own project. */
  boolean blamesTheProjectOf(SetJar jar) {
    return verdict == Verdict.BREAKS
        && modules.contains(jar.origin().module())
        && Stream.of("hidden-", "missing-")
            .anyMatch(kind -> id.startsWith(kind + jar.name().stem() + "-"));
  }

  /** An id that changes with what is missing, so that an acceptance covers only what was judged. */
  static String id(String start, List<CheckReport.Reference> references) {
    String missing =
        references.stream()
            .map(CheckReport.Reference::missing)
            .distinct()
            .sorted()
            .collect(joining("\n"));
    return start + "-" + Digests.sha256(missing.getBytes(UTF_8)).hex().substring(0, 6);
  }

  /** One of the set's jars, and the runtime's jar that hides it. */
  record Conflict(SetJar hidden, RuntimeJar winner) {}

  static List<ModuleId> modulesOf(Stream<SetJar> jars) {
    return jars.map(jar -> jar.origin().module()).distinct().toList();
  }

  /** Names a few, as in "a, b and 3 more". */
  static String few(Stream<?> items) {
    List<String> names = items.map(Object::toString).distinct().toList();
    return names.size() <= 2
        ? String.join(" and ", names)
        : names.get(0) + ", " + names.get(1) + " and " + (names.size() - 2) + " more";
  }
}
