package dev.jarferry.paste;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModulePattern;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads the lists that follow Spark's keys and options. Properties, command lines, JSON, YAML and
 * code differ only in the punctuation around the items, so one reader serves them all.
 */
final class SparkLists {
  /** An item, which may have spaces around its colons or a variable in it. */
  static final Pattern WORD =
      Pattern.compile(
          "[\\w.-]++ *+: *+[\\w.-]++ *+:"
              + " *+\\d[\\w.+-]*+(?![^\\s,;\"'])|(?:[^\\s,;=\"'`()\\[\\]{}<>|\\\\]++|\\{[\\w.]*+})++");

  private static final Pattern KEY =
      Pattern.compile(
          "(?i)(?<![\\w-])(?:(?<packages>spark\\.jars\\.packages|--packages|(?<=\")coordinates(?=\""
              + " *+: *+\"))|(?<excludes>spark\\.jars\\.excludes|(?:--)?exclude[-_]?packages|excludes(?="
              + " *+= *+\\[))|(?<=\")exclusions(?=\"))(?![\\w`-]|\\.\\w)");
  private static final Pattern UNKNOWN_KEY =
      Pattern.compile(
          "(?i)(?<![\\w-])spark\\.(?:jars\\.(?!(?:packages|excludes|repositories|ivy|ivySettings)\\b)\\w++|jar\\.(?:packages|excludes))");
  private static final Pattern BEFORE_ITEM =
      Pattern.compile(
          "(?:[\\s,;\"'\\\\+\\[(]++|[-|>]++(?=\\s)|\\.join\\b|(?:Seq|List|Array)(?=\\()|[fs](?=[\"']))*+");
  private static final Pattern AFTER_KEY = Pattern.compile("(?:\\\\?[\"']]?)? *+[=:]?");
  private static final Pattern NAMES_A_MODULE =
      Pattern.compile("[^:/]++(?:: *+[^/\\d]|/[^:/]++:\\d).*");
  private static final int MAX_VARIABLES = 100;

  private final Paste paste;
  private final Variables variables;
  private final String text;
  private final Map<Kind, Integer> propertyLines = new EnumMap<>(Kind.class);
  private final Set<Integer> followed = new HashSet<>();

  private enum Kind {
    PACKAGES,
    EXCLUDES,
    EXCLUSIONS_OF_ONE_LIBRARY
  }

  SparkLists(Paste paste, Variables variables) {
    this.paste = paste;
    this.variables = variables;
    this.text = paste.rest();
  }

  void read() {
    paste.each(
        UNKNOWN_KEY,
        key -> {
          throw Failure.invalid(
              "Spark has no setting " + key.group(),
              "write spark.jars.packages or spark.jars.excludes, or put # in front");
        });
    paste.take(
        KEY,
        key -> {
          Kind kind =
              key.group("packages") != null
                  ? Kind.PACKAGES
                  : key.group("excludes") != null ? Kind.EXCLUDES : Kind.EXCLUSIONS_OF_ONE_LIBRARY;
          boolean isProperty =
              key.group().startsWith("spark.")
                  && (key.start() == 0 || text.charAt(key.start() - 1) == '\n');
          if (isProperty) {
            requireOnce(kind, paste.line(key.start()));
          }
          if (kind == Kind.EXCLUSIONS_OF_ONE_LIBRARY) {
            paste.warnOfExclusions(key.start());
          }
          readList(kind, skip(AFTER_KEY, key.end()), isProperty);
        });
  }

  private void requireOnce(Kind kind, int line) {
    Integer earlier = propertyLines.put(kind, line);
    if (earlier != null) {
      throw Failure.invalid(
          "line " + earlier + " sets this too, and Spark would use only one of them",
          "join the two lists");
    }
  }

  /** A list that {@code fillsLine} has only items on the line where it starts. */
  private void readList(Kind kind, int start, boolean fillsLine) {
    int end = start;
    Matcher word = WORD.matcher(text);
    while (word.region(skip(BEFORE_ITEM, end), text.length()).lookingAt()
        && ((fillsLine && paste.line(word.start()) == paste.line(start))
            || continuesList(
                kind, word.group(), text.substring(end, word.start()), end == start))) {
      paste.at(word.start(), () -> readItem(kind, word.group(), word.start()));
      paste.blank(word.start(), word.end());
      end = word.end();
    }
  }

  /** Where a list may have ended, only what looks like an item goes on with it. */
  private static boolean continuesList(Kind kind, String word, String gap, boolean first) {
    String glue = gap.replaceAll("\\\\ *\n", " ");
    if (word.startsWith("--") || word.startsWith("spark.") || word.matches("[^:]*+:")) {
      return false;
    }
    boolean emptyValue = glue.matches("(?s)[\"',\\s]*?(?:\"\"|'')(?![\"']).*|[ \"]*\n[^\"']*");
    boolean announced = first ? !emptyValue : glue.matches(" *+,[ ,]*+") || glue.contains("+");
    boolean hasVersion = word.indexOf(':') != word.lastIndexOf(':');
    return announced
        || (NAMES_A_MODULE.matcher(word).matches() && (kind == Kind.PACKAGES || !hasVersion));
  }

  private void readItem(Kind kind, String word, int offset) {
    Matcher reference = Variables.REFERENCE.matcher(word);
    String name =
        reference.matches()
            ? Variables.firstGroup(reference)
            : word.replaceFirst("\\.mkString$", "");
    Optional<Integer> definition =
        word.contains(":") ? Optional.empty() : variables.definition(name, offset);
    if (definition.isPresent() && followed.size() < MAX_VARIABLES) {
      if (followed.add(definition.get())) {
        readList(kind, definition.get(), false);
      }
    } else if (kind == Kind.PACKAGES) {
      paste.add(offset, Coordinate.parse(variables.interpolate(word, offset)));
    } else if (kind == Kind.EXCLUDES) {
      paste.add(offset, ModulePattern.parse(variables.interpolate(word, offset)));
    }
  }

  private int skip(Pattern pattern, int from) {
    Matcher skipped = pattern.matcher(text).region(from, text.length());
    return skipped.lookingAt() ? skipped.end() : from;
  }
}
