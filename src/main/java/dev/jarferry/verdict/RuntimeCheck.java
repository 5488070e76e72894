package dev.jarferry.verdict;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.Linkage;
import dev.jarferry.linker.Requested;
import dev.jarferry.linker.SetJar;
import dev.jarferry.model.Assembly;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.CheckReport.Finding;
import dev.jarferry.model.CheckReport.Reference;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Remedy;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetDefinition.Acceptance;
import dev.jarferry.model.Verdict;
import dev.jarferry.model.evidence.Assessment;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.Names;
import dev.jarferry.runtime.RuntimeIndex;
import dev.jarferry.runtime.RuntimeJar;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says whether a flat list will run on a runtime, and what relocation can do if not. */
public final class RuntimeCheck implements AutoCloseable {
  /**
   * Raise it when the same jars may get another verdict, so that stored verdicts are made again.
   */
  public static final int VERSION = 2;

  /** Enough to judge a finding by, and few enough to travel in every lock. */
  private static final int MAX_REFERENCES = 100;

  private final Lock lock;
  private final Map<String, String> accepted = new LinkedHashMap<>();
  private final ClassPath classPath;
  private final Requested requested;
  private final VersionCauses versions;
  private final LinkageCauses links;

  /** Opens the flat list of {@code lock}; {@code files} says where each jar can be read. */
  public RuntimeCheck(
      Fingerprint runtime, Lock lock, List<Acceptance> accept, Function<RepoPath, Path> files) {
    this.lock = lock;
    accept.forEach(acceptance -> accepted.put(acceptance.finding(), acceptance.reason()));
    this.classPath = new ClassPath(runtime, lock.jars(), files);
    this.requested = new Requested(classPath, lock);
    this.versions = new VersionCauses(classPath, requested, lock);
    this.links =
        new LinkageCauses(classPath, new Exclusions(classPath, lock), new SidePaths(files));
  }

  /** The flat list, with a mark on each jar that the runtime has in the same version. */
  public List<Jar> markProvided() {
    return classPath.jars().stream()
        .map(jar -> isProvided(jar) ? jar.jar().asProvided() : jar.jar())
        .toList();
  }

  /** What must move to repair the conflicts that are not accepted and can be repaired. */
  public Relocation relocation() {
    return Relocation.of(plan(link()).result().moved, classPath, requested);
  }

  /** The verdict; {@code runtimeName} is what this mirror calls the runtime. */
  public Assessment assess(String runtimeName) {
    Linkage linkage = link();
    List<Cause> causes = causes(linkage);
    RelocationPlanner plan = plan(linkage);
    List<Finding> findings =
        causes.stream()
            .filter(cause -> cause.verdict() != Verdict.RUNS)
            .map(cause -> finding(cause, plan))
            .sorted(
                comparing((Finding finding) -> finding.accepted() != null)
                    .thenComparing(Finding::verdict, Comparator.reverseOrder()))
            .toList();
    Verdict verdict =
        findings.stream()
            .filter(finding -> finding.accepted() == null)
            .map(Finding::verdict)
            .max(Comparator.naturalOrder())
            .orElse(Verdict.RUNS);
    SortedMap<String, Remedy> remedies = new TreeMap<>();
    causes.stream()
        .filter(cause -> cause.verdict() != Verdict.RUNS)
        .forEach(cause -> remedies.put(cause.id(), remedy(cause, plan)));
    return new Assessment(
        VERSION,
        new CheckReport(runtimeName, verdict, findings, notes(linkage, causes, plan)),
        remedies);
  }

  private boolean isProvided(SetJar jar) {
    return !Assembly.isMadeHere(jar.jar().path())
        && classPath.runtime().namesakesOf(jar.name()).findAny().isPresent()
        && requested
            .counterpartOf(jar)
            .map(RuntimeJar::name)
            .filter(
                other ->
                    other.isSameModule(jar.name()) && other.version().equals(jar.name().version()))
            .isPresent();
  }

  private Linkage link() {
    return new Linkage(classPath, requested, Set.of());
  }

  private List<Cause> causes(Linkage linkage) {
    return Stream.of(
            versions.scala(linkage),
            versions.java(linkage),
            links.of(linkage, versions::hasWrongScala),
            versions.replaced(linkage),
            versions.unverified(linkage))
        .flatMap(List::stream)
        .toList();
  }

  private RelocationPlanner plan(Linkage start) {
    return new RelocationPlanner(
        classPath,
        requested,
        start,
        linkage -> open(causes(linkage)).flatMap(cause -> cause.conflicts().stream()).toList());
  }

  private Stream<Cause> open(List<Cause> causes) {
    return causes.stream()
        .filter(cause -> cause.verdict() != Verdict.RUNS && !accepted.containsKey(cause.id()));
  }

  private Finding finding(Cause cause, RelocationPlanner plan) {
    // One caller for each missing thing comes first, so that a short list shows the most.
    Set<String> seen = new HashSet<>();
    List<Reference> distinct =
        cause.references().stream().filter(use -> seen.add(use.missing())).toList();
    return new Finding(
        cause.id(),
        cause.verdict(),
        cause.summary(),
        cause.modules(),
        Stream.concat(distinct.stream(), cause.references().stream())
            .distinct()
            .limit(MAX_REFERENCES)
            .toList(),
        remedy(cause, plan).text(),
        accepted.get(cause.id()));
  }

  private Remedy remedy(Cause cause, RelocationPlanner plan) {
    if (cause.conflicts().isEmpty() || accepted.containsKey(cause.id())) {
      return Remedy.of(cause.remedy());
    }
    return cause.conflicts().stream()
        .flatMap(conflict -> plan.obstacleTo(conflict).stream())
        .findFirst()
        .map(
            why ->
                Remedy.of(
                    "this needs another version, and cannot be relocated, because " + why + "; ",
                    cause.remedy()))
        .orElse(Remedy.of(Operation.RELOCATE.on(lock.set()), ", or ", cause.remedy()));
  }

  private List<String> notes(Linkage linkage, List<Cause> causes, RelocationPlanner plan) {
    List<String> notes = new ArrayList<>();
    for (Cause cause : causes) {
      if (cause.verdict() == Verdict.RUNS) {
        Reference first = cause.references().get(0);
        notes.add(cause.summary() + ": " + first.missing() + "  <- " + first.caller());
      }
    }
    RuntimeIndex index = classPath.runtime().index();
    if (index.source() != RuntimeIndex.Source.SPARK_HOME) {
      notes.add("the fingerprint is " + index.exactness());
    }
    Set<String> ids = causes.stream().map(Cause::id).collect(toSet());
    if (!plan.result().moved.isEmpty()) {
      open(causes(plan.result()))
          .filter(cause -> !ids.contains(cause.id()))
          .findFirst()
          .ifPresent(cause -> notes.add("relocating would leave this: " + cause.summary()));
    }
    for (SetJar jar : requested.jars()) {
      List<String> lacking =
          linkage.missingClasses.stream()
              .filter(site -> site.jar().equals(jar) && jar.isOwn())
              .map(site -> Names.dotted(Names.packageOf(site.use().owner())))
              .toList();
      if (!lacking.isEmpty()) {
        notes.add(
            "%s uses classes of %s that neither the set nor the runtime has; add their library unless it is optional"
                .formatted(jar, Cause.few(lacking.stream())));
      }
    }
    accepted.keySet().stream()
        .filter(id -> !ids.contains(id))
        .forEach(id -> notes.add("the set accepts " + id + ", which is not a finding here"));
    return notes;
  }

  @Override
  public void close() {
    classPath.close();
  }
}
