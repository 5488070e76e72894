package dev.jarferry.paste;

import static java.util.Objects.requireNonNull;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModulePattern;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A text that is being read. What has been understood is blanked, so the rest can be judged. */
final class Paste {
  private static final Pattern STRING_OR_COMMENT =
      Pattern.compile(
          "(?m)(?<string>\"[^\"\\n]*+\"|(?<!\\w)'[^'\\n]*+')"
              + "|(?<![^\\s,;\"')])(?:#|//).*"
              // In a notebook, "!" starts a command line.
              + "|^ *+!(?!.*(?:--|\\\\$)).*"
              + "|(?<!\\S)/\\*(?s:.*?)(?:\\*/|(?<unclosed>\\z))");

  private final Object source;
  private final Consumer<String> warn;
  private final StringBuilder rest;
  private final NavigableMap<Integer, Integer> lineAt = new TreeMap<>(Map.of(0, 1));
  private final NavigableMap<Integer, Coordinate> packages = new TreeMap<>();
  private final NavigableMap<Integer, ModulePattern> excludes = new TreeMap<>();
  private boolean failed;

  Paste(String text, Object source, Consumer<String> warn) {
    this.source = source;
    this.warn = warn;
    this.rest =
        new StringBuilder(
            text.replaceAll("\\R", "\n")
                .replaceAll("[\\h\\p{Cf}]", " ")
                .replaceAll("[“”]", "\"")
                .replaceAll("[‘’]", "'")
                .replace("\\:", ":"));
    for (int end = rest.indexOf("\n"); end >= 0; end = rest.indexOf("\n", end + 1)) {
      lineAt.put(end + 1, lineAt.size() + 1);
    }
    each(
        STRING_OR_COMMENT,
        found -> {
          if (found.group("unclosed") != null) {
            throw Failure.invalid("this comment is never closed", "end it with */");
          }
          if (found.group("string") == null) {
            blank(found.start(), found.end());
          }
        });
  }

  /** What has not been understood yet, at its original offsets. */
  String rest() {
    return rest.toString();
  }

  /** Acts on each match in the rest. A failure is given the match's line. */
  void each(Pattern pattern, Consumer<Matcher> action) {
    Matcher found = pattern.matcher(rest());
    while (found.find()) {
      at(found.start(), () -> action.accept(found));
    }
  }

  /** As {@link #each}, and the matches count as understood. */
  void take(Pattern pattern, Consumer<Matcher> action) {
    each(
        pattern,
        found -> {
          action.accept(found);
          blank(found.start(), found.end());
        });
  }

  /** Gives a failure of {@code work} the line of {@code offset}, unless it has a line already. */
  void at(int offset, Runnable work) {
    try {
      work.run();
    } catch (Failure failure) {
      if (failed) {
        throw failure;
      }
      failed = true;
      throw failure.at(place(offset));
    }
  }

  void blank(int from, int to) {
    for (int index = from; index < to; index++) {
      if (rest.charAt(index) != '\n') {
        rest.setCharAt(index, ' ');
      }
    }
  }

  void add(int offset, Coordinate library) {
    packages.put(offset, library);
  }

  void add(int offset, ModulePattern exclude) {
    excludes.put(offset, exclude);
  }

  void warn(int offset, String message) {
    warn.accept(place(offset) + ": " + message);
  }

  void warnOfExclusions(int offset) {
    warn(offset, "these exclusions are not taken over, because Spark's apply to all packages");
  }

  int line(int offset) {
    return requireNonNull(lineAt.floorEntry(offset)).getValue();
  }

  /** In the order of the text, on which Spark's answer can depend. */
  DependencyList found() {
    return new DependencyList(
        packages.values().stream().distinct().toList(),
        excludes.values().stream().distinct().toList());
  }

  private String place(int offset) {
    return source + ", line " + line(offset);
  }
}
