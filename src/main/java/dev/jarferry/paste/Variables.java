package dev.jarferry.paste;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.model.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The names that a text assigns to, in whatever language. */
final class Variables {
  /** A name within a string: {@code $v}, <code>${v}</code> or Python's <code>{v}</code>. */
  static final Pattern REFERENCE = Pattern.compile("\\$?\\{([\\w.]++)}|\\$(\\w++)");

  private static final Pattern ASSIGNMENT =
      Pattern.compile("(?<![\\w-])(\\w++)(?: *+: *+[\\w\\[\\]]++)? *+=(?!=) *+");
  private static final Pattern LITERAL =
      Pattern.compile("(?m)(?:\"([^\"$\\n]*+)\"|'([^'$\\n]*+)'|(\\d[\\w.+-]*+)) *+(?:[;,)}]|$)");

  private final String text;
  private final Map<String, NavigableSet<Integer>> values = new HashMap<>();

  Variables(Paste paste) {
    this.text = paste.rest();
    paste.each(
        ASSIGNMENT,
        found -> values.computeIfAbsent(found.group(1), name -> new TreeSet<>()).add(found.end()));
  }

  /** Where the value begins that {@code name} has at {@code offset}. */
  Optional<Integer> definition(String name, int offset) {
    NavigableSet<Integer> starts = definitions(name);
    return starts.isEmpty()
        ? Optional.empty()
        : Optional.of(requireNonNullElse(starts.lower(offset), starts.first()));
  }

  /**
   * Qualifiers, as in {@code Versions.lake}, are not followed, so such a name must be unambiguous.
   */
  Optional<String> literal(String name, int offset) {
    Stream<Integer> starts =
        name.contains(".") ? definitions(name).stream() : definition(name, offset).stream();
    List<String> literals =
        starts
            .map(start -> LITERAL.matcher(text).region(start, text.length()))
            .filter(Matcher::lookingAt)
            .map(Variables::firstGroup)
            .distinct()
            .toList();
    return literals.size() == 1 ? Optional.of(literals.get(0)) : Optional.empty();
  }

  private NavigableSet<Integer> definitions(String name) {
    return values.getOrDefault(name.substring(name.lastIndexOf('.') + 1), new TreeSet<>());
  }

  String require(String name, int offset) {
    return literal(name, offset).orElseThrow(() -> unknown(name));
  }

  String interpolate(String string, int offset) {
    return REFERENCE
        .matcher(string)
        .replaceAll(reference -> Matcher.quoteReplacement(require(firstGroup(reference), offset)));
  }

  static Failure unknown(String name) {
    return Failure.invalid(
        "the value of " + name + " cannot be told from this text",
        "write the value itself, or paste the line that defines " + name + " too");
  }

  /** Of a pattern whose groups are alternatives, the one that matched. */
  static String firstGroup(MatchResult match) {
    return IntStream.rangeClosed(1, match.groupCount())
        .mapToObj(match::group)
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow();
  }
}
