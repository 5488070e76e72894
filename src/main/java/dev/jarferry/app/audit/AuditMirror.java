package dev.jarferry.app.audit;

import dev.jarferry.advisory.Advisories;
import dev.jarferry.app.Mirror;
import dev.jarferry.audit.Auditor;
import dev.jarferry.audit.Exposure;
import dev.jarferry.audit.Item;
import dev.jarferry.audit.Report;
import dev.jarferry.audit.Subject;
import dev.jarferry.io.Digests;
import dev.jarferry.model.Digest;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Progress;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import dev.jarferry.store.Store;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Audits some sets, all that the mirror holds, or a folder of jars, with no network. */
public final class AuditMirror {
  private final Mirror mirror;
  private final Store store;

  public AuditMirror(Mirror mirror) {
    this.mirror = mirror;
    this.store = mirror.store();
  }

  /** The current revision of each. */
  public Report sets(Collection<SetName> sets, Progress progress) {
    sets.forEach(set -> mirror.standing(set).notice().ifPresent(progress::warn));
    return audit(sets.stream().distinct().map(mirror::currentLock).map(this::subject).toList());
  }

  /** The current revision of every set, which needs no jar to be opened. */
  public Report allSets(Progress progress) {
    return audit(currentSets(progress));
  }

  /**
   * Every set, and every other jar in the repository: of earlier revisions, deployed or pulled
   * through.
   */
  public Report everything(Progress progress) {
    List<Subject> subjects = new ArrayList<>(currentSets(progress));
    // The jars of a set that could not be read are audited one by one.
    Predicate<Lock> audited =
        lock -> subjects.stream().anyMatch(set -> lock.set().equals(set.set()));
    Set<RepoPath> current = pathsOf(store.locks().readableCurrent().filter(audited));
    Set<RepoPath> locked = pathsOf(store.locks().readable().filter(audited));
    Path root = store.folder().repository();
    Map<Subject.Scope, List<Item>> others = new EnumMap<>(Subject.Scope.class);
    for (Path file : Files.isDirectory(root) ? jarsIn(root) : List.<Path>of()) {
      RepoPath path = new RepoPath(root.relativize(file).toString());
      if (!current.contains(path) && Subject.holdsCode(path)) {
        progress.advance(others.values().stream().mapToInt(List::size).sum(), 0);
        others
            .computeIfAbsent(
                locked.contains(path) ? Subject.Scope.PAST : Subject.Scope.JARS,
                first -> new ArrayList<>())
            .add(Item.stored(path, store.repository()));
      }
    }
    others.forEach((scope, items) -> subjects.add(Subject.of(items, scope)));
    return audit(subjects);
  }

  /** The jars in and below {@code folder}. One that a set here has is known by that set's lock. */
  public Report folder(Path folder, Progress progress) {
    List<Path> jars = jarsIn(folder);
    if (jars.isEmpty()) {
      throw Failure.invalid(
          folder + " has no jar in it", "name the folder that the jars were installed into");
    }
    progress.step("reading jars");
    Map<Path, Digest> digests = new HashMap<>();
    Set<Path> unknown = new LinkedHashSet<>(jars);
    Map<String, List<Path>> byName =
        jars.stream().collect(Collectors.groupingBy(file -> String.valueOf(file.getFileName())));
    List<Subject> subjects = new ArrayList<>();
    for (Subject set : currentSets(progress)) {
      Function<Item, List<Path>> copies =
          item ->
              item.place() == Exposure.STORED
                  ? List.of()
                  : byName.getOrDefault(item.file(), List.of()).stream()
                      .filter(
                          file ->
                              digests.computeIfAbsent(file, Digests::sha256).equals(item.sha256()))
                      .toList();
      subjects.add(set.only(item -> !copies.apply(item).isEmpty()));
      set.items().forEach(item -> copies.apply(item).forEach(unknown::remove));
    }
    List<Item> items = new ArrayList<>();
    for (Path file : unknown) {
      progress.advance(items.size(), unknown.size());
      items.add(
          Item.of(
              file, file.equals(folder) ? file.toString() : folder.relativize(file).toString()));
    }
    subjects.add(Subject.of(items, Subject.Scope.JARS));
    subjects.removeIf(subject -> subject.items().isEmpty());
    return audit(subjects);
  }

  /** One set that cannot be read does not keep the others from being audited. */
  List<Subject> currentSets(Progress progress) {
    List<Subject> subjects = new ArrayList<>();
    for (SetName set : store.locks().names()) {
      try {
        store.locks().current(set).map(this::subject).ifPresent(subjects::add);
      } catch (Failure unreadable) {
        progress.warn(
            Notice.of(
                "set \"" + set + "\" was not checked: " + unreadable.getMessage(),
                unreadable.remedy()));
      }
    }
    return subjects;
  }

  private Subject subject(Lock lock) {
    return Subject.of(lock, new Dossiers(store).of(lock), Subject.Form.WHOLE);
  }

  private Report audit(List<Subject> subjects) {
    return new Auditor(Advisories.in(store.folder()), mirror.settings().policy()).audit(subjects);
  }

  private static Set<RepoPath> pathsOf(Stream<Lock> locks) {
    return locks
        .flatMap(lock -> lock.files().stream())
        .map(StoredFile::path)
        .collect(Collectors.toSet());
  }

  private static List<Path> jarsIn(Path folder) {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(
              file ->
                  String.valueOf(file.getFileName()).matches("(?is)[^.].*\\.jar")
                      && Files.isRegularFile(file))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw Failure.io("read " + folder, e);
    }
  }
}
