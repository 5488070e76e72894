package dev.jarferry.catalog;

import dev.jarferry.io.Parallel;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.StoredFile;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds stored versions by words of their name, or by the start of a file's digest. */
public final class Search {
  private static final int MAX_QUERY = 300;
  private static final Pattern DIGEST = Pattern.compile("(?:sha(?:1|256):)?(\\p{XDigit}{8,64})");
  private static final Duration WAIT_FOR_INDEX = Duration.ofSeconds(5);

  private final Database database;
  private final Indexer indexer;

  /**
   * One page of what was found.
   *
   * @param more whether there is another page
   * @param complete false while the index is being rebuilt
   */
  public record Page(List<Hit> artifacts, int offset, boolean more, boolean complete) {}

  /**
   * A stored version.
   *
   * @param sets those whose current revision holds it
   * @param downloads how often one of its jars was fetched
   */
  public record Hit(
      Coordinate coordinate,
      String group,
      String artifact,
      String version,
      List<StoredFile> files,
      List<String> sets,
      long downloads) {}

  private record Row(String coordinate, long downloads, List<String> sets) {}

  public Search(Database database, Indexer indexer) {
    this.database = database;
    this.indexer = indexer;
  }

  /** An empty query finds everything. */
  public Page find(String query, int offset, int limit) {
    if (query.length() > MAX_QUERY) {
      throw Failure.invalid(
          "the query is longer than " + MAX_QUERY + " characters",
          "search for a part of a name, or for a digest");
    }
    Instant deadline = Instant.now().plus(WAIT_FOR_INDEX);
    while (!indexer.isComplete() && Instant.now().isBefore(deadline)) {
      Parallel.sleep(Duration.ofMillis(50));
    }
    indexer.catchUp();
    while (true) {
      List<Hit> hits =
          rows(query.strip().toLowerCase(Locale.ROOT), offset, limit + 1).stream()
              .map(this::describe)
              .toList();
      List<String> pruned =
          hits.stream()
              .filter(hit -> hit.files().isEmpty())
              .map(hit -> hit.coordinate().toString())
              .toList();
      if (pruned.isEmpty()) {
        return new Page(
            hits.stream().limit(limit).toList(), offset, hits.size() > limit, indexer.isComplete());
      }
      indexer.forget(pruned);
    }
  }

  private List<Row> rows(String query, int offset, int limit) {
    List<Object> values = new ArrayList<>(List.of(query.split("\\s+", -1)));
    String select =
        "SELECT coordinate, downloads FROM versions WHERE "
            + String.join(" AND ", Collections.nCopies(values.size(), "LOCATE(?, terms) > 0"));
    Matcher digest = DIGEST.matcher(query);
    if (digest.matches()) {
      select +=
          " UNION SELECT v.coordinate, downloads FROM digests d JOIN versions v ON v.coordinate ="
              + " d.coordinate WHERE digest >= ? AND digest < ?";
      values.addAll(List.of(digest.group(1), digest.group(1) + "g"));
    }
    values.addAll(List.of(limit, offset));
    String statement = select + " ORDER BY 1 LIMIT ? OFFSET ?";
    return database.query(
        sql ->
            sql.query(
                statement,
                row ->
                    new Row(
                        row.getString(1),
                        row.getLong(2),
                        sql.strings(
                            "SELECT set_name FROM holdings WHERE coordinate = ? ORDER BY 1",
                            row.getString(1))),
                values.toArray()));
  }

  /** The files come from the repository itself, so a prune shows at once. */
  private Hit describe(Row row) {
    Coordinate version = Coordinate.parse(row.coordinate());
    return new Hit(
        version,
        version.group(),
        version.artifact(),
        version.version(),
        indexer.filesOf(version),
        row.sets(),
        row.downloads());
  }
}
