package dev.jarferry.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.TextFiles;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Miss;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The misses in {@code wanted.tsv}. The daemon writes it, and anyone may read it meanwhile. */
public final class WantedFile {
  public static final int MAX_ENTRIES = 10_000;

  /** With longer ones the file could outgrow what {@link TextFiles} reads. */
  public static final int MAX_COORDINATE_BYTES = 300;

  private static final int FORMAT = 1;
  private static final Pattern HEADER = Pattern.compile("# jarferry wanted, format (\\d{1,9}).*");

  private final Store store;
  private final Path file;

  public WantedFile(Store store) {
    this.store = store;
    this.file = store.folder().root().resolve("wanted.tsv");
  }

  /** The misses that the repository still cannot satisfy, in the order of their names. */
  public List<Miss> unsatisfied() {
    return read().stream()
        .filter(this::isUnsatisfied)
        .sorted(comparing(miss -> miss.coordinate().toString()))
        .toList();
  }

  /** Adds misses and drops the satisfied. Past the limit, those asked for longest ago go. */
  public void add(Collection<Miss> misses) {
    Map<Coordinate, Miss> all = new LinkedHashMap<>();
    Stream.concat(read().stream(), misses.stream())
        .forEach(miss -> all.merge(miss.coordinate(), miss, Miss::and));
    String rows =
        all.values().stream()
            .filter(this::isUnsatisfied)
            .sorted(comparing(Miss::last).reversed())
            .limit(MAX_ENTRIES)
            .map(
                miss ->
                    miss.coordinate()
                        + "\t"
                        + miss.requests()
                        + "\t"
                        + miss.first()
                        + "\t"
                        + miss.last()
                        + "\n")
            .collect(joining());
    String header = "# jarferry wanted, format " + FORMAT + ": coordinate, requests, first, last\n";
    DurableFiles.write(file, (header + rows).getBytes(UTF_8), store.folder().tmp());
  }

  /** Whether a client that names this version would still not get it. */
  public boolean isUnsatisfied(Miss miss) {
    Repository repository = store.repository();
    return MavenMetadata.resolvable(
            List.of(miss.coordinate()),
            path -> Optional.of(path).filter(repository::has).map(repository::locate))
        .isEmpty();
  }

  private List<Miss> read() {
    List<String> lines =
        Files.exists(file) ? TextFiles.read(file).lines().map(String::strip).toList() : List.of();
    List<Miss> misses = new ArrayList<>();
    for (int i = 0; i < lines.size(); i++) {
      String line = lines.get(i);
      Matcher header = HEADER.matcher(line);
      if (header.matches() && Integer.parseInt(header.group(1)) > FORMAT) {
        throw new Failure(
            Failure.Code.NEWER_FORMAT,
            "%s has format %s, and this jarferry reads up to %d"
                .formatted(file, header.group(1), FORMAT),
            "upgrade jarferry on this machine");
      }
      if (!line.isEmpty() && !line.startsWith("#")) {
        misses.add(parse(line, i + 1));
      }
    }
    return misses;
  }

  private Miss parse(String line, int number) {
    String[] cells = line.split("\t", -1);
    try {
      return new Miss(
          Coordinate.parse(cells[0]),
          Long.parseLong(cells[1]),
          Instant.parse(cells[2]),
          Instant.parse(cells[3]));
    } catch (Failure | IllegalArgumentException | IndexOutOfBoundsException | DateTimeException e) {
      throw Failure.invalid(
              "expected a coordinate, a count and two times, separated by tabs",
              "delete the line, or the file")
          .at(file + ", line " + number);
    }
  }
}
