package dev.jarferry.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.jarferry.io.Digests;
import dev.jarferry.model.CheckReport.Reference;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Verdict;
import dev.jarferry.runtime.Cause.Conflict;
import dev.jarferry.runtime.Hierarchy.Lineage;
import dev.jarferry.runtime.Linkage.Site;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Traces what does not link to the jar that is to blame, and groups it by that. */
final class LinkageCauses {
  private final ClassPath classPath;
  private final Exclusions exclusions;

  /** The classes as they would be without the runtime in front. */
  private final Hierarchy asBuilt;

  /** Where a group of sites went wrong. */
  private sealed interface Blame {}

  /** The set has the right version of the library, and the runtime hides it. */
  private record Hidden(Conflict conflict) implements Blame {}

  /** The code counts on the runtime for a library, and was built against another version. */
  private record OtherVersion(RuntimeJar library) implements Blame {}

  /** Resolution chose a version that one of the set's other jars cannot use. */
  private record Evicting(SetJar library) implements Blame {}

  private record Excluded(ModuleId module) implements Blame {}

  /** The runtime loads every provider of a service, and this one cannot be loaded. */
  private record BrokenProvider(String service) implements Blame {}

  LinkageCauses(ClassPath classPath, Exclusions exclusions) {
    this.classPath = classPath;
    this.exclusions = exclusions;
    this.asBuilt = new Hierarchy(classPath, pkg -> !ClassPath.isJdkPackage(pkg));
  }

  /** The causes, leaving out the code of jars that are {@code hopeless} for another reason. */
  List<Cause> of(Linkage linkage, Predicate<SetJar> hopeless) {
    Map<Blame, List<Site>> groups = new LinkedHashMap<>();
    BiConsumer<Site, Blame> group =
        (site, blame) -> {
          if (!hopeless.test(site.jar())) {
            groups.computeIfAbsent(blame, first -> new ArrayList<>()).add(site);
          }
        };
    linkage.mismatches.forEach(site -> group.accept(site, blameMismatch(site.use(), linkage)));
    linkage.missingClasses.forEach(
        site -> blameMissingClass(site).ifPresent(blame -> group.accept(site, blame)));
    return groups.entrySet().stream().map(each -> cause(each.getKey(), each.getValue())).toList();
  }

  private Blame blameMismatch(Use use, Linkage linkage) {
    Lineage actual = linkage.hierarchy.of(use.owner()).orElseThrow();
    Lineage built = asBuilt.of(use.owner()).orElseThrow();
    Optional<Loaded> declarer =
        use.fits(actual.self().shape())
            ? built.declarerOf(use.member())
            : Optional.of(built.self()).filter(type -> use.fits(type.shape()));
    List<Loaded> ofRuntime =
        actual.types().stream().filter(type -> type.runtimeJar() != null).toList();
    if (declarer.isPresent()) {
      Optional<Loaded> hiding =
          ofRuntime.stream()
              .filter(type -> classPath.holderOf(type.name()).isPresent())
              .max(comparing(type -> type.name().equals(declarer.get().name())));
      if (hiding.isPresent()) {
        return new Hidden(
            new Conflict(
                classPath.holderOf(hiding.get().name()).orElseThrow(),
                requireNonNull(hiding.get().runtimeJar())));
      }
    }
    SetJar owner = actual.self().setJar();
    return owner != null && ofRuntime.isEmpty()
        ? new Evicting(owner)
        : new OtherVersion(requireNonNull(ofRuntime.get(0).runtimeJar()));
  }

  /** Most missing classes are nobody's fault: they belong to optional dependencies. */
  private Optional<Blame> blameMissingClass(Site site) {
    String pkg = Names.packageOf(site.use().owner());
    if (ClassPath.isJdkPackage(pkg)) {
      return Optional.empty();
    }
    return exclusions
        .explain(site.jar(), site.use().owner())
        .<Blame>map(Excluded::new)
        .or(
            () ->
                classPath.runtime().ownersOf(pkg).stream()
                    .findFirst()
                    .filter(jar -> !pkg.isEmpty())
                    .map(OtherVersion::new))
        .or(() -> site.method().isEmpty() ? serviceOf(site.className()) : Optional.empty());
  }

  private Optional<Blame> serviceOf(String provider) {
    return classPath.providers().entrySet().stream()
        .filter(service -> service.getValue().contains(provider))
        .map(Map.Entry::getKey)
        .filter(
            service ->
                classPath.runtime().supplierOf(service).filter(RuntimeJar::isPlatform).isPresent())
        .sorted()
        .findFirst()
        .map(BrokenProvider::new);
  }

  private Cause cause(Blame blame, List<Site> sites) {
    String callers = Cause.few(sites.stream().map(Site::jar));
    if (blame instanceof Hidden hidden) {
      Conflict conflict = hidden.conflict();
      JarName winner = conflict.winner().name();
      return cause(
          "hidden-" + conflict.hidden().name().library(),
          sites,
          "%s: needs %s, but the runtime's %s loads first"
              .formatted(callers, conflict.hidden(), winner),
          "use a release that was built against " + winner,
          conflict);
    }
    if (blame instanceof OtherVersion other) {
      JarName library = other.library().name();
      return cause(
          "missing-" + library.library(),
          sites,
          "%s: built against another version than the runtime's %s".formatted(callers, library),
          "this needs another version: use a release that was built against " + library,
          null);
    }
    if (blame instanceof Evicting evicting) {
      return cause(
          "mismatch-" + evicting.library().name().library(),
          sites,
          "%s: built against another version than the set's %s"
              .formatted(callers, evicting.library()),
          "choose versions that agree; jarferry why shows who asks for which",
          null);
    }
    if (blame instanceof Excluded excluded) {
      return cause(
          "excluded-" + excluded.module().artifact(),
          sites,
          "%s: needs %s, which is excluded from the set and is not in the runtime"
              .formatted(callers, excluded.module()),
          "take it out of the set's excludes",
          null);
    }
    return cause(
        "provider-" + sites.get(0).jar().name().library(),
        sites,
        "%s: has a provider of %s that cannot be loaded, which fails every look-up of that service"
            .formatted(callers, Names.dotted(((BrokenProvider) blame).service())),
        "add the library that has the missing class, or use a release for this runtime",
        null);
  }

  /** The id changes with what is missing, so that an acceptance covers only what was judged. */
  private static Cause cause(
      String name, List<Site> sites, String summary, String remedy, @Nullable Conflict conflict) {
    List<Reference> references = sites.stream().map(Site::reference).toList();
    String missing =
        references.stream().map(Reference::missing).distinct().sorted().collect(joining("\n"));
    return new Cause(
        name + "-" + Digests.sha256(missing.getBytes(UTF_8)).hex().substring(0, 6),
        Verdict.BREAKS,
        summary,
        Cause.modulesOf(
            Stream.concat(
                sites.stream().map(Site::jar), Stream.ofNullable(conflict).map(Conflict::hidden))),
        references,
        remedy,
        conflict);
  }
}
