package dev.jarferry.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.jarferry.io.Digests;
import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.Hierarchy;
import dev.jarferry.linker.Hierarchy.Lineage;
import dev.jarferry.linker.Linkage;
import dev.jarferry.linker.Linkage.Site;
import dev.jarferry.linker.Loaded;
import dev.jarferry.linker.SetJar;
import dev.jarferry.linker.Use;
import dev.jarferry.model.CheckReport.Reference;
import dev.jarferry.model.Verdict;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.Names;
import dev.jarferry.runtime.RuntimeJar;
import dev.jarferry.verdict.Cause.Conflict;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Traces what does not link to the library that is to blame, and groups it by that. */
final class LinkageCauses {
  private final ClassPath classPath;
  private final Exclusions exclusions;
  private final SidePaths sidePaths;

  /** The classes as they would be without the runtime in front. */
  private final Hierarchy asBuilt;

  private enum Kind {
    /** The set has the right version of a library, and the runtime hides it. */
    HIDDEN,
    /** The code counts on the runtime for a library, and was built against another version. */
    MISSING,
    /** The same, for a library that the code's POM calls optional. */
    OPTIONAL,
    /** Resolution chose a version that another of the set's jars cannot use. */
    MISMATCH,
    EXCLUDED,
    /** The runtime loads every provider of a service, and one of them cannot be loaded. */
    PROVIDER
  }

  private record Fault(Site site, Kind kind, JarName library, @Nullable Conflict conflict) {
    Fault(Site site, Kind kind, JarName library) {
      this(site, kind, library, null);
    }

    /** The modules of one release, such as x-core and x-api, make one cause. */
    String release() {
      return library.version().isEmpty()
          ? kind + " " + library
          : kind + " " + library.artifact().replaceFirst("[-_].*", "") + " " + library.version();
    }
  }

  LinkageCauses(ClassPath classPath, Exclusions exclusions, SidePaths sidePaths) {
    this.classPath = classPath;
    this.exclusions = exclusions;
    this.sidePaths = sidePaths;
    this.asBuilt = new Hierarchy(classPath, pkg -> !ClassPath.isJdkPackage(pkg));
  }

  /** The causes, leaving out the code of jars that are {@code hopeless} for another reason. */
  List<Cause> of(Linkage linkage, Predicate<SetJar> hopeless) {
    return Stream.concat(
            linkage.missingClasses.stream().flatMap(site -> blameMissingClass(site).stream()),
            linkage.mismatches.stream().map(site -> blameMismatch(site, linkage)))
        .filter(fault -> !hopeless.test(fault.site().jar()))
        // A supertype that is missing stops a class from loading at all, so it is told first.
        .sorted(comparing(fault -> !fault.site().method().isEmpty()))
        .collect(groupingBy(Fault::release, LinkedHashMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(faults -> cause(faults, linkage))
        .toList();
  }

  private Fault blameMismatch(Site site, Linkage linkage) {
    Use use = site.use();
    Lineage actual = linkage.hierarchy.of(use.owner()).orElseThrow();
    Lineage built = asBuilt.of(use.owner()).orElseThrow();
    Optional<Loaded> declarer =
        use.fits(actual.self().shape())
            ? built.declarerOf(use.member())
            : Optional.of(built.self()).filter(type -> use.fits(type.shape()));
    List<Loaded> ofRuntime =
        actual.types().stream().filter(type -> type.runtimeJar() != null).toList();
    Optional<Loaded> hiding =
        declarer.flatMap(
            wanted ->
                ofRuntime.stream()
                    .filter(type -> classPath.holderOf(type.name()).isPresent())
                    .max(comparing(type -> type.name().equals(wanted.name()))));
    if (hiding.isPresent()) {
      SetJar hidden = classPath.holderOf(hiding.get().name()).orElseThrow();
      return new Fault(
          site,
          Kind.HIDDEN,
          hidden.name(),
          new Conflict(hidden, requireNonNull(hiding.get().runtimeJar())));
    }
    return ofRuntime.isEmpty()
        ? new Fault(site, Kind.MISMATCH, requireNonNull(actual.self().setJar()).name())
        : blameRuntime(site, requireNonNull(ofRuntime.get(0).runtimeJar()));
  }

  /** Most missing classes are nobody's fault: they belong to optional dependencies. */
  private Optional<Fault> blameMissingClass(Site site) {
    String pkg = Names.packageOf(site.use().owner());
    if (pkg.isEmpty() || ClassPath.isJdkPackage(pkg)) {
      return Optional.empty();
    }
    return exclusions
        .explain(site.jar(), site.use().owner())
        .map(
            module ->
                new Fault(site, Kind.EXCLUDED, new JarName(module.group(), module.artifact(), "")))
        .or(
            () ->
                classPath.runtime().ownersOf(pkg).stream()
                    .findFirst()
                    .map(owner -> blameRuntime(site, owner)))
        .or(
            () ->
                Optional.of(new Fault(site, Kind.PROVIDER, site.jar().name()))
                    .filter(fault -> isSupertypeOfProvider(site)));
  }

  private Fault blameRuntime(Site site, RuntimeJar library) {
    return new Fault(
        site,
        sidePaths.isOptional(site.jar(), library) ? Kind.OPTIONAL : Kind.MISSING,
        library.name());
  }

  private boolean isSupertypeOfProvider(Site site) {
    return site.method().isEmpty()
        && classPath.providers().entrySet().stream()
            .filter(service -> service.getValue().contains(site.className()))
            .flatMap(service -> classPath.runtime().supplierOf(service.getKey()).stream())
            .anyMatch(RuntimeJar::isPlatform);
  }

  private Cause cause(List<Fault> faults, Linkage linkage) {
    Fault first = faults.get(0);
    List<Site> sites = faults.stream().map(Fault::site).toList();
    List<Conflict> conflicts =
        faults.stream().flatMap(fault -> Stream.ofNullable(fault.conflict())).distinct().toList();
    // A hidden library's own classes fail too, but its users are the news.
    List<SetJar> callers =
        sites.stream()
            .map(Site::jar)
            .distinct()
            .filter(jar -> conflicts.stream().noneMatch(conflict -> conflict.hidden().equals(jar)))
            .toList();
    String who = Cause.few(callers.isEmpty() ? Stream.of(first.site().jar()) : callers.stream());
    String library = Cause.few(faults.stream().map(Fault::library));
    String winner = Cause.few(conflicts.stream().map(conflict -> conflict.winner().name()));
    boolean shaded =
        first.kind() == Kind.MISSING && sidePaths.differOnlyInShading(sites, linkage.hierarchy);
    String summary =
        switch (first.kind()) {
          case HIDDEN ->
              "needs "
                  + library
                  + ", but the runtime's "
                  + winner
                  + (winner.contains(" and ") ? " load first" : " loads first");
          case MISSING ->
              shaded
                  ? "a side path fails if it is reached, because it and "
                      + library
                      + " shade a type differently"
                  : "built against another version than the runtime's " + library;
          case OPTIONAL ->
              "an optional feature fails if it is used, because the runtime has " + library;
          case MISMATCH -> "built against another version than the set's " + library;
          case EXCLUDED ->
              "needs "
                  + first.library().group()
                  + ":"
                  + library
                  + ", which is excluded from the set and is not in the runtime";
          case PROVIDER ->
              "offers the runtime a service provider that cannot be loaded, which fails every"
                  + " look-up";
        };
    String remedy =
        switch (first.kind()) {
          case HIDDEN -> "use a release that was built against " + conflicts.get(0).winner().name();
          case MISSING, OPTIONAL ->
              "this needs another version: use a release that was built against " + first.library();
          case MISMATCH -> "choose versions that agree; jarferry why shows who asks for which";
          case EXCLUDED -> "take it out of the set's excludes";
          case PROVIDER ->
              "add the library that has the missing class, or use a release for this runtime";
        };
    List<Reference> references = sites.stream().map(Site::reference).toList();
    return new Cause(
        id(faults, references),
        shaded || first.kind() == Kind.OPTIONAL ? Verdict.RUNS : Verdict.BREAKS,
        who + ": " + summary,
        Cause.modulesOf(
            Stream.concat(sites.stream().map(Site::jar), conflicts.stream().map(Conflict::hidden))),
        references,
        remedy,
        conflicts);
  }

  /** It changes with what is missing, so that an acceptance covers only what was judged. */
  private static String id(List<Fault> faults, List<Reference> references) {
    String missing =
        references.stream().map(Reference::missing).distinct().sorted().collect(joining("\n"));
    return String.join(
        "-",
        faults.get(0).kind().name().toLowerCase(Locale.ROOT),
        faults.stream().map(fault -> fault.library().library()).sorted().findFirst().orElseThrow(),
        Digests.sha256(missing.getBytes(UTF_8)).hex().substring(0, 6));
  }
}
