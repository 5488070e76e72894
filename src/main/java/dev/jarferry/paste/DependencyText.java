package dev.jarferry.paste;

import static java.util.stream.Collectors.joining;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModulePattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads libraries from text as people have it: a plain list, Spark properties, or sbt or Gradle
 * lines. A line that cannot be read is an error, because a library that is skipped here is missed
 * on the closed side.
 */
public final class DependencyText {
  private static final Pattern SPARK_LIST =
      Pattern.compile(
          "(?:--conf\\s+[\"']?)?(?:spark\\.jars\\.|--)(packages|excludes|exclude-packages)(?:\\s*[=:]|\\s|$)(.*)");
  private static final Pattern PROPERTY =
      Pattern.compile("(?:--conf\\s+[\"']?)?[\\w.-]++(?:\\s*=.*|\\s+.*|:\\s.*|:[^:]*|)");
  private static final Pattern COMMENT =
      Pattern.compile("^\\s*!.*|(?:^|(?<=[\\s,;\"')]))(?:#|//).*");
  private static final Pattern BLOCK_COMMENT = Pattern.compile("(?s)(?<!\\S)/\\*.*?(\\*/|\\z)");
  private static final Pattern COORDINATE_ALONE =
      Pattern.compile("[\\w.-]++\\s*[:/]\\s*[\\w.-]++\\s*:[^/].*");

  private final Object source;
  private final BuildLines buildLines;
  private final List<Coordinate> packages = new ArrayList<>();
  private final List<ModulePattern> excludes = new ArrayList<>();
  private final Map<String, Integer> listsSeen = new HashMap<>();

  private record Line(int number, String text) {}

  private DependencyText(Object source, BuildLines buildLines) {
    this.source = source;
    this.buildLines = buildLines;
  }

  /** {@code scala} gives the binary version for sbt's {@code %%}, and is asked only if needed. */
  public static DependencyList parse(
      String text, Object source, Supplier<Optional<String>> scala, Consumer<String> warn) {
    DependencyText reader = new DependencyText(source, new BuildLines(scala, warn));
    List<Line> lines = lines(text);
    boolean properties =
        lines.stream()
            .anyMatch(
                line ->
                    SPARK_LIST.matcher(line.text()).matches()
                        || line.text().matches("(spark|syntasa)\\.[\\w.]++\\s*[=\\s].*"));
    for (Line line : lines) {
      try {
        reader.read(line, properties);
      } catch (Failure failure) {
        throw failure.at(source + ", line " + line.number());
      }
    }
    return new DependencyList(reader.packages, reader.excludes);
  }

  private void read(Line line, boolean properties) {
    Matcher list = SPARK_LIST.matcher(line.text());
    if (list.matches()) {
      boolean ofPackages = list.group(1).equals("packages");
      Integer earlier = listsSeen.put(ofPackages ? "packages" : "excludes", line.number());
      if (earlier != null) {
        throw Failure.invalid(
            "line "
                + earlier
                + " of "
                + source
                + " sets this too, and Spark would use only one of them",
            "join the two lists");
      }
      items(list.group(2))
          .forEach(
              ofPackages
                  ? item -> packages.add(Coordinate.parse(item))
                  : item -> excludes.add(ModulePattern.parse(item)));
    } else if (properties) {
      if (!PROPERTY.matcher(line.text()).matches()
          || COORDINATE_ALONE.matcher(line.text()).matches()) {
        throw Failure.invalid(
            "this is not a key and its value",
            "if it continues the list above, end the line before it with a backslash; otherwise put"
                + " # in front");
      }
    } else {
      packages.addAll(
          buildLines
              .read(line.text())
              .orElseGet(() -> items(line.text()).map(Coordinate::parse).toList()));
    }
  }

  /** Items are separated by commas, semicolons or spaces, and may be quoted. */
  private static Stream<String> items(String text) {
    String tight = Stream.of(text.split(":", -1)).map(String::strip).collect(joining(":"));
    return Stream.of(tight.split("[\\s,;\"'“”‘’]+")).filter(item -> !item.isEmpty());
  }

  /** Logical lines, without comments; a backslash at the end of one joins the next to it. */
  private static List<Line> lines(String text) {
    String visible =
        BLOCK_COMMENT
            .matcher(text.replaceAll("\\h", " "))
            .replaceAll(comment -> comment.group().replaceAll("[^\\r\\n]", ""));
    List<Line> lines = new ArrayList<>();
    StringBuilder joined = new StringBuilder();
    int number = 0;
    int first = 1;
    for (String raw : (visible + "\n\n").lines().toList()) {
      number++;
      String line = COMMENT.matcher(raw).replaceFirst("").strip();
      boolean continues = line.endsWith("\\");
      // On a command line, each option is a statement of its own.
      if (line.startsWith("--") && !joined.isEmpty()) {
        lines.add(new Line(first, joined.toString().strip()));
        joined.setLength(0);
        first = number;
      }
      joined.append(line, 0, line.length() - (continues ? 1 : 0));
      if (!continues) {
        lines.add(new Line(first, joined.toString().strip()));
        joined.setLength(0);
        first = number + 1;
      }
    }
    return lines.stream().filter(line -> !line.text().isEmpty()).toList();
  }
}
