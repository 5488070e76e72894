package dev.jarferry.paste;

import static java.util.stream.Collectors.toSet;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * Reads libraries from text as people have it: a plain list, Spark's settings in any syntax, sbt or
 * Gradle, or a mixture. Code that names no library is skipped. Any other line is read or named,
 * because a library that is skipped here is missed on the closed side.
 */
public final class DependencyText {
  private static final Pattern LINE = Pattern.compile(".+");
  private static final Pattern CODE =
      Pattern.compile(
          "(?im)[={(%`]|spark\\.\\w|syntasa\\.|(?<!\\S)--\\w|:$|[\"']: |^ *+[a-z]++ ++[\"']");
  private static final Pattern BULLET = Pattern.compile("(?m)^ *+(?:[-*•]|\\d++[.)])(?= )");
  private static final Pattern LIST_ITEM =
      Pattern.compile("(?!spark\\.|syntasa\\.)[A-Za-z][\\w./-]*+ *+: *+[^/\\s].*");

  /** A group with a dot marks a library, and so does a version where the group has none. */
  private static final Pattern LIBRARY_IN_CODE =
      Pattern.compile(
          "(?!spark\\.|syntasa\\.)[A-Za-z][\\w-]*+(?:\\.[\\w.-]++:[A-Za-z${][^/]*+| *+:"
              + " *+[A-Za-z][^:/]*+: *+[\\d${][^:/]*+)");

  /** Bare words with a version among them, or one word alone. */
  private static final Pattern DOUBTFUL =
      Pattern.compile(
          " *+(?!spark\\.|syntasa\\.|-)(?:(?=.*\\d\\.\\d)[\\w"
              + " .,;|\"-]++|(?!(?:fi|done|else|then|do|pass|end|EOF)\\b)[A-Za-z][\\w-]*+ *+)");

  private static final Pattern JAR = Pattern.compile("(?<![\\w.+-])\\w[\\w.+-]*+(?<=\\.jar)");
  private static final Pattern XML_ARTIFACT = Pattern.compile("<artifactId>\\s*+([^<\\s]*+)");

  private final Paste paste;
  private final Variables variables;
  private final boolean plainList;

  private DependencyText(Paste paste) {
    this.paste = paste;
    this.variables = new Variables(paste);
    this.plainList = !CODE.matcher(paste.rest()).find();
  }

  /** {@code scala} gives the binary version for sbt's {@code %%}, and is asked only if needed. */
  public static DependencyList parse(
      String text, Object source, Supplier<Optional<String>> scala, Consumer<String> warn) {
    return new DependencyText(new Paste(text, source, warn)).read(scala);
  }

  private DependencyList read(Supplier<Optional<String>> scala) {
    paste.take(BULLET, bullet -> {});
    List<String> written = paste.rest().lines().toList();
    new BuildLines(paste, variables, scala).read();
    new SparkLists(paste, variables).read();
    paste.each(
        LINE,
        line -> readLine(line.group(), line.start(), written.get(paste.line(line.start()) - 1)));
    paste.each(
        JAR,
        jar ->
            paste.warn(
                jar.start(),
                jar.group() + " is left out, because it is a file and not a coordinate"));
    DependencyList found = paste.found();
    Set<String> artifacts = found.packages().stream().map(Coordinate::artifact).collect(toSet());
    paste.each(
        XML_ARTIFACT,
        element -> {
          if (!artifacts.contains(element.group(1))) {
            throw Failure.invalid(
                "XML is not read in the middle of other text",
                "write " + element.group(1) + " as group:artifact:version, or take it out");
          }
        });
    return found;
  }

  /** Reads what is left of a line, which was {@code written} in full. */
  private void readLine(String left, int start, String written) {
    List<MatchResult> words = SparkLists.WORD.matcher(left).results().toList();
    boolean isList =
        plainList
            || (words.stream().allMatch(word -> LIST_ITEM.matcher(word.group()).matches())
                && left.equals(written));
    List<MatchResult> libraries =
        words.stream()
            .filter(word -> isList || LIBRARY_IN_CODE.matcher(word.group()).matches())
            .toList();
    for (MatchResult word : libraries) {
      int offset = start + word.start();
      // A sentence may end with a coordinate.
      paste.add(
          offset,
          Coordinate.parse(variables.interpolate(word.group().replaceFirst("\\.$", ""), offset)));
    }
    if (libraries.isEmpty()
        && !words.isEmpty()
        && DOUBTFUL.matcher(written).matches()
        && left.equals(written)) {
      paste.warn(
          start,
          "\""
              + written.strip()
              + "\" is skipped; if it is a library, write it as group:artifact:version");
    }
  }
}
