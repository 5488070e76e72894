package dev.jarferry.verdict;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import dev.jarferry.linker.ClassPath;
import dev.jarferry.linker.Hierarchy;
import dev.jarferry.linker.Hierarchy.Lineage;
import dev.jarferry.linker.Jdk;
import dev.jarferry.linker.Linkage;
import dev.jarferry.linker.Linkage.Site;
import dev.jarferry.linker.Loaded;
import dev.jarferry.linker.SetJar;
import dev.jarferry.linker.Use;
import dev.jarferry.linker.Violation;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.RuntimeJar;
import dev.jarferry.runtime.classes.Names;
import dev.jarferry.verdict.Cause.Conflict;
import dev.jarferry.verdict.Fault.Kind;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Traces what does not link to the library that is to blame. */
final class Blame {
  private final ClassPath classPath;
  private final Exclusions exclusions;
  private final Declarations declarations;

  /** The classes as they would be without the runtime in front. */
  private final Hierarchy asBuilt;

  Blame(ClassPath classPath, Exclusions exclusions, Declarations declarations) {
    this.classPath = classPath;
    this.exclusions = exclusions;
    this.declarations = declarations;
    this.asBuilt = new Hierarchy(classPath, pkg -> !Jdk.hasPackage(pkg));
  }

  Stream<Fault> of(Linkage linkage) {
    return Stream.of(
            linkage.missingClasses.stream().flatMap(site -> forMissingClass(site).stream()),
            linkage.mismatches.stream().map(site -> forMismatch(site, linkage)),
            linkage.violations.stream().map(violation -> forViolation(violation).as(violation)))
        .flatMap(faults -> faults);
  }

  private Fault forMismatch(Site site, Linkage linkage) {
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
      return hiddenBy(hiding.get(), site);
    }
    return ofRuntime.isEmpty()
        ? new Fault(site, Kind.MISMATCH, requireNonNull(actual.self().setJar()).name())
        : onRuntime(site, requireNonNull(ofRuntime.get(0).runtimeJar()));
  }

  private Fault forViolation(Violation violation) {
    Loaded culprit = violation.culprit();
    if (culprit.setJar() != null) {
      return new Fault(violation.site(), Kind.MISMATCH, culprit.setJar().name());
    }
    return classPath.holderOf(culprit.name()).isPresent()
        ? hiddenBy(culprit, violation.site())
        : onRuntime(violation.site(), requireNonNull(culprit.runtimeJar()));
  }

  private Optional<Fault> forMissingClass(Site site) {
    String missing = site.use().owner();
    String pkg = Names.packageOf(missing);
    if (pkg.isEmpty() || Jdk.hasPackage(pkg) || classPath.jdk().getsLater(missing)) {
      return Optional.empty();
    }
    return exclusions
        .explain(site.jar(), missing)
        .map(
            module ->
                new Fault(site, Kind.EXCLUDED, new JarName(module.group(), module.artifact(), "")))
        .or(
            () ->
                classPath.runtime().ownersOf(pkg).stream()
                    .findFirst()
                    .map(owner -> onRuntime(site, owner)))
        .or(
            () ->
                Optional.of(new Fault(site, Kind.PROVIDER, site.jar().name()))
                    .filter(fault -> isSupertypeOfProvider(site)))
        .or(
            () ->
                Optional.of(new Fault(site, Kind.ABSENT, site.jar().name()))
                    .filter(fault -> !classPath.jdk().mayHave(missing)));
  }

  private Fault hiddenBy(Loaded runtimeClass, Site site) {
    SetJar hidden = classPath.holderOf(runtimeClass.name()).orElseThrow();
    return new Fault(
        site,
        Kind.HIDDEN,
        hidden.name(),
        new Conflict(hidden, requireNonNull(runtimeClass.runtimeJar())));
  }

  private Fault onRuntime(Site site, RuntimeJar library) {
    boolean isOptional =
        !library.isPlatform() && declarations.callsOptional(site.jar(), library.name());
    return new Fault(site, isOptional ? Kind.OPTIONAL : Kind.MISSING, library.name());
  }

  private boolean isSupertypeOfProvider(Site site) {
    return site.method().isEmpty()
        && classPath.providers().entrySet().stream()
            .filter(service -> service.getValue().contains(site.className()))
            .flatMap(service -> classPath.runtime().supplierOf(service.getKey()).stream())
            .anyMatch(RuntimeJar::isPlatform);
  }
}
