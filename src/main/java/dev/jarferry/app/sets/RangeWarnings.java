package dev.jarferry.app.sets;

import static java.util.stream.Collectors.groupingBy;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Lock;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Operation;
import dev.jarferry.model.SetName;
import dev.jarferry.model.StoredFile;
import dev.jarferry.resolve.source.Ranges;
import dev.jarferry.store.MavenMetadata;
import dev.jarferry.store.Store;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Metadata is shared, so one set's new version can change what a range selects for another set. */
public final class RangeWarnings {
  private final Store store;

  public RangeWarnings(Store store) {
    this.store = store;
  }

  /** Call it before the files of {@code incoming} are published. */
  public List<Notice> about(Lock incoming) {
    Map<ModuleId, List<Coordinate>> arriving =
        incoming.files().stream()
            .map(StoredFile::path)
            .filter(path -> path.isJar() && !store.repository().has(path))
            .flatMap(path -> path.coordinate().stream())
            .distinct()
            .collect(groupingBy(Coordinate::module));
    Stream<Lock> others =
        arriving.isEmpty()
            ? Stream.empty()
            : store.locks().readableCurrent().filter(other -> !other.set().equals(incoming.set()));
    Stream<Notice> theirs =
        others.flatMap(
            other ->
                other.ranges().stream()
                    .flatMap(
                        range ->
                            overtaking(
                                other.set(),
                                range,
                                arriving.getOrDefault(range.selected().module(), List.of()).stream()
                                    .map(Coordinate::version))));
    Stream<Notice> ours =
        incoming.ranges().stream()
            .flatMap(
                range ->
                    overtaking(
                        incoming.set(),
                        range,
                        store.repository().versions(range.selected().module()).stream()));
    return Stream.concat(theirs, ours).distinct().toList();
  }

  private static Stream<Notice> overtaking(SetName set, Lock.Range range, Stream<String> versions) {
    Coordinate locked = range.selected();
    return versions
        .filter(
            version ->
                MavenMetadata.VERSION_ORDER.compare(version, locked.version()) > 0
                    && Ranges.contains(range.range(), version))
        .map(
            version ->
                Notice.of(
                    "%s:%s falls inside the range %s that set \"%s\" locked at %s, so spark.jars.packages will take it instead"
                        .formatted(locked.module(), version, range.range(), set, locked.version()),
                    "use ",
                    Operation.UPDATE.on(set),
                    " where that set is made"));
  }
}
