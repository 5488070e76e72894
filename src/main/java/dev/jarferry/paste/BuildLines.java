package dev.jarferry.paste;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.io.Lazy;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the dependency lines of sbt and Gradle, one at a time. */
final class BuildLines {
  private static final String QUOTED = "[\"']([^\"']*+)[\"']";
  private static final Pattern VARIABLE =
      Pattern.compile("(?:(?:lazy )?val|def) +(\\w++) *= *" + QUOTED + ";?");
  private static final Pattern SCALA_VERSION =
      Pattern.compile("(?:ThisBuild */ *)?scalaVersion *:= *\"(2\\.\\d++|3)\\.[^\"]*+\",?");
  private static final Pattern SBT =
      Pattern.compile(
          "\"([^\"]*+)\" *+(%%?) *+\"([^\"]*+)\" *+% *+(?:\"([^\"]*+)\"|(\\w++))(?: *+%"
              + " *+\"?([\\w,;>-]++)\"?)?");
  private static final Pattern GRADLE =
      Pattern.compile(
          "\\b([a-z]\\w*+) *+\\(? *+(?:"
              + QUOTED
              + "|group *[:=] *"
              + QUOTED
              + " *, *name *[:=] *"
              + QUOTED
              + " *, *version *[:=] *"
              + QUOTED
              + ")");
  private static final Pattern SCAFFOLDING =
      Pattern.compile("libraryDependencies|dependencies|\\b(?:Seq|List)\\b|[+:]*+=|[(){},; ]");
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{?(\\w+)}?");
  private static final Pattern NOT_AT_RUN_TIME =
      Pattern.compile("(?i)provided.*|.*test.*|it|compileOnly.*|annotationProcessor|kapt");
  private static final Set<String> GRADLE_AT_RUN_TIME =
      Set.of("implementation", "api", "runtimeOnly", "compile", "runtime");

  private final Supplier<Optional<String>> runtimeScala;
  private final Consumer<String> warn;
  private final Map<String, String> variables = new HashMap<>();
  private @Nullable String declaredScala;

  BuildLines(Supplier<Optional<String>> runtimeScala, Consumer<String> warn) {
    this.runtimeScala = Lazy.of(runtimeScala);
    this.warn = warn;
  }

  /** The packages on a line, or empty if it is no line of a build file. */
  Optional<List<Coordinate>> read(String line) {
    Matcher variable = VARIABLE.matcher(line);
    Matcher scala = SCALA_VERSION.matcher(line);
    if (variable.matches()) {
      variables.put(variable.group(1), variable.group(2));
      return Optional.of(List.of());
    }
    if (scala.matches()) {
      declaredScala = scala.group(1);
      return Optional.of(List.of());
    }
    Pattern syntax = SBT.matcher(line).find() ? SBT : GRADLE;
    List<MatchResult> found = syntax.matcher(line).results().toList();
    String rest = SCAFFOLDING.matcher(syntax.matcher(line).replaceAll("")).replaceAll("");
    if (rest.isEmpty()) {
      return Optional.of(
          found.stream()
              .flatMap(match -> (syntax == SBT ? sbt(match) : gradle(match)).stream())
              .toList());
    }
    if (syntax == SBT || line.contains("%") || GRADLE.matcher(line).lookingAt()) {
      throw Failure.invalid(
          "cannot read all of this dependency line",
          "leave just the group, the artifact and the version; pass exclusions with --exclude");
    }
    return Optional.empty();
  }

  private Optional<Coordinate> sbt(MatchResult match) {
    String version = match.group(4) != null ? match.group(4) : variable(match.group(5));
    if (isLeftOut(match.group(1) + ":" + match.group(3), requireNonNullElse(match.group(6), ""))) {
      return Optional.empty();
    }
    return Optional.of(
        new Coordinate(
            match.group(1),
            match.group(3) + (match.group(2).equals("%%") ? "_" + scala() : ""),
            version));
  }

  private Optional<Coordinate> gradle(MatchResult match) {
    String written =
        match.group(2) != null
            ? match.group(2)
            : String.join(":", match.group(3), match.group(4), match.group(5));
    if (isLeftOut(written, match.group(1))) {
      return Optional.empty();
    }
    if (!GRADLE_AT_RUN_TIME.contains(match.group(1))) {
      throw Failure.invalid(
          "\"" + match.group(1) + "\" is not a Gradle configuration that jarferry knows",
          "keep only the dependency lines, with implementation, api or runtimeOnly");
    }
    return Optional.of(
        Coordinate.parse(
            REFERENCE
                .matcher(written)
                .replaceAll(name -> Matcher.quoteReplacement(variable(name.group(1))))));
  }

  private boolean isLeftOut(String name, String scope) {
    boolean leftOut = NOT_AT_RUN_TIME.matcher(scope).matches() && !scope.contains("compile,");
    if (leftOut) {
      warn.accept(name + " is left out, because its scope is " + scope);
    }
    return leftOut;
  }

  private String variable(String name) {
    return Optional.ofNullable(variables.get(name))
        .orElseThrow(
            () ->
                Failure.invalid(
                    "the value of " + name + " is not given above this line",
                    "write the version itself, or paste the line that defines " + name + " too"));
  }

  private String scala() {
    return runtimeScala
        .get()
        .or(() -> Optional.ofNullable(declaredScala))
        .orElseThrow(
            () ->
                Failure.invalid(
                    "%% needs a Scala version, and the set names no runtime to take it from",
                    "add --runtime spark-3.5.5 (or yours), or write the suffix out, as in"
                        + " \"name_2.12\", with a single %"));
  }
}
