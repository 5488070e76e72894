package dev.jarferry.paste;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.io.Lazy;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Operation;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the dependencies of sbt and Gradle builds, and refuses those that it cannot read whole. */
final class BuildLines {
  private static final String QUOTED = "[\"']([^\"'\\n]*+)[\"']";
  private static final String TERM = "((?:\\bs)?\"[^\"\\n]*+\"|(?<![\\w.])[A-Za-z][\\w.]*+)";
  private static final String AT_RUN_TIME = "implementation|api|runtimeOnly|compile|runtime";
  private static final String NOT_AT_RUN_TIME =
      "provided\\w*+|\\w{0,40}[tT]est\\w*+|it|compileOnly\\w*+|annotationProcessor|kapt|classpath";

  private static final Pattern SCALA_VERSION = Pattern.compile("\\bscalaVersion *+:= *+" + TERM);
  private static final Pattern SBT =
      Pattern.compile(
          "(addSbtPlugin\\( *+|compilerPlugin\\( *+|addCompilerPlugin\\( *+)?"
              + TERM
              + "\\s*+(%%?)\\s*+(?=s?\")"
              + TERM
              + "\\s*+%\\s*+"
              + TERM
              + "(?:\\s*+%\\s*+"
              + TERM
              + ")?");
  private static final Pattern GRADLE =
      Pattern.compile(
          "(?<![\\w.])("
              + AT_RUN_TIME
              + "|"
              + NOT_AT_RUN_TIME
              + ") *+(?:\\(\\s*+)?(platform *+\\( *+)?(?:(?=[\"'][^\"'\\s:]++:)"
              + QUOTED
              + "|group *[:=] *"
              + QUOTED
              + " *,\\s*name *[:=] *"
              + QUOTED
              + " *,\\s*version *[:=] *(?:"
              + QUOTED
              + "|([\\w.]++)))");
  private static final Pattern EXCLUSIONS =
      Pattern.compile(
          "\\bexclude(?:All|Dependencies)? *+(?:\\((?:[^()]++|\\([^()]*+\\))*+\\)|(?:group|module)"
              + " *+:.*|\\+=.*)");
  private static final Pattern UNREAD =
      Pattern.compile(
          "(?m)%%%? *+\"\\w|\" *+%%? *+\"[\\w.-]++\"|\\bgroup *+[:=] *+[\"'].{0,200}\\bname"
              + " *+[:=]|\\bname *+:.{0,200}\\bgroup *+: *+[\"']|(?:^|[{;]) *+(?:"
              + AT_RUN_TIME
              + ")(?: *+\\(| ++(?:[\"']|\\w++(?:\\.\\w|[(:]| *+$)))");
  private static final Pattern MODIFIER =
      Pattern.compile(
          "\\b(?:classifier|cross|from|artifacts)(?: *+[(:=]? *+[\"']|["
              + " (]++(?:CrossVersion|Artifact))|[tT]ransitive *+(?:= *+false|\\(\\))");
  private static final Pattern SBT_LIST =
      Pattern.compile(
          "\\blibraryDependencies *+(?:\\+\\+?|:)=\\s*+(?:(?:Seq|List)"
              + " *+\\(((?:[^()]++|\\([^()]*+\\))*+)\\))?(.*)");
  private static final Pattern NAME_IN_LIST =
      Pattern.compile("(?:^|,|\\+\\+)\\s*+([A-Za-z][\\w.]*+)\\s*+(?=$|[,%)]|\\+\\+)");

  private final Paste paste;
  private final Variables variables;
  private final Supplier<Optional<String>> runtimeScala;
  private @Nullable String declaredScala;
  private boolean isBuild;

  BuildLines(Paste paste, Variables variables, Supplier<Optional<String>> runtimeScala) {
    this.paste = paste;
    this.variables = variables;
    this.runtimeScala = Lazy.of(runtimeScala);
  }

  void read() {
    paste.take(SCALA_VERSION, this::noteScala);
    paste.take(SBT, this::sbt);
    paste.take(GRADLE, this::gradle);
    if (isBuild) {
      paste.each(
          MODIFIER,
          found -> {
            throw unreadable();
          });
      paste.take(EXCLUSIONS, found -> paste.warnOfExclusions(found.start()));
    }
    paste.each(
        UNREAD,
        found -> {
          throw unreadable();
        });
    paste.each(
        SBT_LIST,
        list -> {
          requireDefined(list, 1);
          requireDefined(list, 2);
        });
  }

  private void noteScala(Matcher setting) {
    String term = setting.group(1);
    declaredScala =
        (term.startsWith("\"")
                ? Optional.of(term.substring(1))
                : variables.literal(term, setting.start()))
            .map(Pattern.compile("2\\.\\d++|3")::matcher)
            .filter(Matcher::lookingAt)
            .map(Matcher::group)
            .orElse(null);
  }

  private void sbt(Matcher match) {
    isBuild = true;
    int offset = match.start();
    String group = value(match.group(2), offset);
    String artifact = value(match.group(4), offset);
    String scope = requireNonNullElse(match.group(6), "").replace("\"", "");
    if (match.group(1) != null) {
      paste.warn(
          offset, group + ":" + artifact + " is left out, because it is a plugin of the build");
    } else if (!isLeftOut(group + ":" + artifact, scope, offset)) {
      paste.add(
          offset,
          new Coordinate(
              group,
              artifact + (match.group(3).equals("%%") ? "_" + scala() : ""),
              value(match.group(5), offset)));
    }
  }

  private void gradle(Matcher match) {
    isBuild = true;
    int offset = match.start();
    String written =
        match.group(3) != null
            ? match.group(3)
            : String.join(
                ":",
                match.group(4),
                match.group(5),
                requireNonNullElse(match.group(6), "${" + match.group(7) + "}"));
    if (!isLeftOut(written, match.group(1), offset)) {
      if (match.group(2) != null) {
        throw Failure.invalid(
            "a platform's versions are not applied",
            "take this line out, and give each library its version");
      }
      paste.add(offset, Coordinate.parse(variables.interpolate(written, offset)));
    }
  }

  /** What a name in sbt's list stands for has been read where it is defined, if that is here. */
  private void requireDefined(Matcher list, int group) {
    for (MatchResult name :
        NAME_IN_LIST.matcher(requireNonNullElse(list.group(group), "")).results().toList()) {
      int offset = list.start(group) + name.start(1);
      paste.at(
          offset,
          () -> {
            if (variables.definition(name.group(1), offset).isEmpty()) {
              throw Variables.unknown(name.group(1));
            }
          });
    }
  }

  private String value(String term, int offset) {
    return term.endsWith("\"")
        ? variables.interpolate(term.substring(term.indexOf('"') + 1, term.length() - 1), offset)
        : variables.require(term, offset);
  }

  /** An sbt scope may list several, as in "compile,test" or "compile->compile;test->test". */
  private boolean isLeftOut(String name, String scope, int offset) {
    boolean leftOut =
        Stream.of(scope.split("[,;]", -1))
            .allMatch(
                each -> each.replaceFirst("->.*", "").strip().matches("(?i)" + NOT_AT_RUN_TIME));
    if (leftOut) {
      paste.warn(offset, name + " is left out, because its scope is " + scope);
    }
    return leftOut;
  }

  private String scala() {
    return runtimeScala
        .get()
        .or(() -> Optional.ofNullable(declaredScala))
        .orElseThrow(
            () ->
                Failure.invalid(
                    "%% needs a Scala version, and the set names no runtime to take it from",
                    "give the set one, as with ",
                    Operation.SET_RUNTIME.on("spark-3.5.5"),
                    ", or write the suffix out, as in \"name_2.12\", with a single %"));
  }

  private static Failure unreadable() {
    return Failure.invalid(
        "cannot read all of this dependency line",
        "leave just the group, the artifact and the version, or put # in front");
  }
}
