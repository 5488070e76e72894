package dev.jarferry.app.views;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.verdicts.Verdicts;
import dev.jarferry.audit.Licenses;
import dev.jarferry.audit.Licensing;
import dev.jarferry.io.Json;
import dev.jarferry.model.CheckReport;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import dev.jarferry.model.evidence.Assessment;
import dev.jarferry.model.evidence.Dossier;
import dev.jarferry.model.evidence.EvidenceKind;
import dev.jarferry.store.Locks;
import dev.jarferry.store.MavenMetadata;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says what changed between two revisions of a set, for whoever approves a transfer. */
public final class DiffRevisions {
  private final Mirror mirror;

  /**
   * The revisions to compare.
   *
   * @param from null for the one before {@code to}
   * @param to null for the current one
   */
  public record Request(SetName set, @Nullable Integer from, @Nullable Integer to) {}

  /**
   * A module whose jars come in other versions. Either list may be empty.
   *
   * @param requested whether the set names it, as opposed to needing it
   * @param licenses those of the versions that are new, as SPDX ids; an unknown one has the POM's
   *     words
   */
  public record Change(
      ModuleId module,
      List<String> from,
      List<String> to,
      boolean requested,
      List<String> licenses) {}

  /** A field of the set, or its verdict, that differs. */
  public record Setting(String name, String from, String to) {}

  /**
   * The differences.
   *
   * @param from 0 if there is no earlier revision, so that everything is new
   * @param addedJars changes to the flat list, as is {@code removedJars}
   * @param addedFiles what a delta carries
   */
  public record Result(
      SetName set,
      int from,
      int to,
      List<Setting> settings,
      List<Change> modules,
      List<String> addedJars,
      List<String> removedJars,
      List<StoredFile> addedFiles,
      List<StoredFile> removedFiles) {}

  public DiffRevisions(Mirror mirror) {
    this.mirror = mirror;
  }

  public Result diff(Request request) {
    Locks locks = mirror.store().locks();
    Lock current = mirror.currentLock(request.set());
    Lock to = request.to() == null ? current : locks.require(request.set(), request.to());
    Lock from =
        Optional.ofNullable(request.from())
            .or(
                () ->
                    locks.revisions(to.set()).stream()
                        .filter(revision -> revision < to.revision())
                        .max(Integer::compare))
            .map(revision -> locks.require(to.set(), revision))
            .orElseGet(() -> nothing(to.set()));
    return between(from, to, fields(to));
  }

  /** From the current revision to one that need not be stored, such as a bundle's. */
  public Result toOffered(Lock offered, Dossier evidence) {
    CheckReport check =
        evidence
            .find(EvidenceKind.VERDICT)
            .map(Assessment::report)
            .orElse(offered.assembly().check());
    SetDefinition definition =
        evidence
            .find(EvidenceKind.OPTIONS)
            .map(options -> options.complete(offered.definition()))
            .orElse(offered.definition());
    return between(
        mirror.store().locks().current(offered.set()).orElseGet(() -> nothing(offered.set())),
        offered,
        fields(definition, check));
  }

  private Result between(Lock from, Lock to, Map<String, String> fieldsOfTo) {
    return new Result(
        to.set(),
        from.revision(),
        to.revision(),
        settings(fields(from), fieldsOfTo),
        modules(from, to),
        without(flatList(to), flatList(from)),
        without(flatList(from), flatList(to)),
        without(to.files(), from.files()),
        without(from.files(), to.files()));
  }

  private static List<Setting> settings(Map<String, String> before, Map<String, String> after) {
    return Stream.concat(after.keySet().stream(), before.keySet().stream())
        .distinct()
        .map(
            name ->
                new Setting(
                    name, before.getOrDefault(name, "none"), after.getOrDefault(name, "none")))
        .filter(setting -> !setting.from().equals(setting.to()))
        .toList();
  }

  private Map<String, String> fields(Lock lock) {
    return fields(
        lock.revision() == 0 ? lock.definition() : mirror.store().evidence().definition(lock),
        new Verdicts(mirror).of(lock).map(Assessment::report).orElse(null));
  }

  private static Map<String, String> fields(SetDefinition definition, @Nullable CheckReport check) {
    Map<String, String> fields = new LinkedHashMap<>();
    Json.tree(Json.bytes(definition), "the set")
        .forEachEntry(
            (name, value) ->
                fields.put(name, value.isValueNode() ? value.asText() : value.toString()));
    // The list of modules says this better.
    fields.remove("packages");
    if (check != null) {
      fields.put("verdict", check.verdict().toString());
    }
    return fields;
  }

  private List<Change> modules(Lock from, Lock to) {
    Map<ModuleId, List<String>> before = versions(from);
    Map<ModuleId, List<String>> after = versions(to);
    Set<ModuleId> requested =
        Stream.of(from, to)
            .flatMap(lock -> lock.definition().packages().stream())
            .map(Coordinate::module)
            .collect(toSet());
    Licenses stated = new Licenses(to, mirror.store().repository());
    Set<ModuleId> modules = new TreeSet<>(comparing(ModuleId::toString));
    modules.addAll(before.keySet());
    modules.addAll(after.keySet());
    List<Change> changes = new ArrayList<>();
    for (ModuleId module : modules) {
      List<String> old = before.getOrDefault(module, List.of());
      List<String> now = after.getOrDefault(module, List.of());
      if (!old.equals(now)) {
        List<String> licenses =
            without(now, old).stream()
                .flatMap(version -> Licensing.of(stated.of(module.at(version))).stated().stream())
                .map(Licensing.License::label)
                .distinct()
                .toList();
        changes.add(new Change(module, old, now, requested.contains(module), licenses));
      }
    }
    return changes;
  }

  /** The versions that were asked for, or of which more than a POM travels. */
  private static Map<ModuleId, List<String>> versions(Lock lock) {
    return Stream.concat(
            lock.definition().packages().stream(),
            lock.files().stream()
                .map(StoredFile::path)
                .filter(path -> !path.isPom())
                .flatMap(path -> path.coordinate().stream()))
        .distinct()
        .sorted(comparing(Coordinate::version, MavenMetadata.VERSION_ORDER))
        .collect(groupingBy(Coordinate::module, mapping(Coordinate::version, toList())));
  }

  private static List<String> flatList(Lock lock) {
    return lock.jars().stream().map(Jar::file).toList();
  }

  private static <T> List<T> without(List<T> items, List<T> others) {
    Set<T> excluded = new HashSet<>(others);
    return items.stream().filter(item -> !excluded.contains(item)).toList();
  }

  private static Lock nothing(SetName set) {
    return Lock.ofFiles(set, SetDefinition.EMPTY, List.of());
  }
}
