package dev.jarferry.paste;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.ModulePattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DependencyTextTest {
  private final List<String> warnings = new ArrayList<>();

  private DependencyList parse(String text) {
    return DependencyText.parse(text, "deps", () -> Optional.of("2.12"), warnings::add);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g:a:1\ng:b_2.12:1",
        "# libraries\r\n\r\n  g:a:1,  // first\r\n\tg : b_2.12 : 1 ,\r\n",
        "\"g:a:1\";\"g/b_2.12:1\"",
        "g:a:1\u00a0g:b_2.12:1",
        "spark.jars.packages=g:a:1, g:b_2.12:1,\r\n",
        "spark.master  yarn\n"
            + "spark.jars.packages   g:a:1,\\\n"
            + "    g:b_2.12:1\n"
            + "spark.eventLog.dir hdfs://nn:8020/logs\n"
            + "spark.jars /opt/*.jar",
        "! properties\nname: etl\nspark.jars.packages : g:a:1,g:b_2.12:1",
        "--conf \"spark.jars.packages=g:a:1,g:b_2.12:1\"",
        "spark-submit \\\n  --packages g:a:1,g:b_2.12:1 \\\n  --master yarn",
        "libraryDependencies += \"g\" % \"a\" % \"1\"\n"
            + "libraryDependencies += \"g\" %% \"b\" % \"1\"",
        "val v = \"1\"\n"
            + "libraryDependencies ++= Seq(\n"
            + "  \"g\" % \"a\" % v,\n"
            + "  /* \"g\" % \"old\" % v,\n"
            + " */ \"g\" %% \"b\" % \"1\" % Runtime,\n"
            + ")",
        "def v = '1'\n"
            + "dependencies {\n"
            + "  implementation 'g:a:1'\n"
            + "  runtimeOnly(\"g:b_2.12:${v}\")\n"
            + "}",
        "api group: 'g', name: 'a', version: '1'\n"
            + "implementation(group = \"g\", name = \"b_2.12\", version = \"1\")"
      })
  void everyUsualFormGivesTheSameTwoCoordinates(String text) {
    assertThat(parse(text).packages())
        .map(Coordinate::toString)
        .containsExactly("g:a:1", "g:b_2.12:1");
    assertThat(warnings).isEmpty();
  }

  @Test
  void excludesAreReadFromProperties() {
    assertThat(parse("spark.jars.packages g:a:1\nspark.jars.excludes g:b, h:*,").excludes())
        .map(ModulePattern::toString)
        .containsExactly("g:b", "h:*");
  }

  @Test
  void whatIsNotNeededAtRunTimeIsLeftOutAndSaidSo() {
    assertThat(
            parse(
                    "\"g\" %% \"spark\" % \"3\" % \"provided\"\n"
                        + "\"g\" % \"unit\" % \"5\" % Test\n"
                        + "compileOnly 'g:api:1'")
                .packages())
        .isEmpty();
    assertThat(warnings).hasSize(3).allMatch(warning -> warning.contains("is left out"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "g:a:1\r\n\r\ng:b",
        "\n\nMy libraries\ng:a:1",
        "spark.jars.packages g:a:1,\n\n  g:b:1",
        "spark.jars.packages g:a:1\n\nspark.jars.packages g:b:1",
        "/* one\ntwo */\n\"g\" % \"a\" % unknown",
        "\n\n\"g\" % \"a\" % \"1\" classifier \"tests\"",
        "\n\nimplementation libs.json",
        "\n\nimplementation('g:a:1') { transitive = false }",
        "\n\ng:a:[1.0,2.0)"
      })
  void aLineThatCannotBeReadIsNamedByItsNumber(String text) {
    assertThatThrownBy(() -> parse(text))
        .isInstanceOf(Failure.class)
        .hasMessageStartingWith("deps, line 3: ");
  }

  @Test
  void crossBuildingWithoutARuntimeSaysWhatIsMissing() {
    String line = "\"g\" %% \"b\" % \"1\"";

    assertThatThrownBy(() -> DependencyText.parse(line, "deps", Optional::empty, warnings::add))
        .hasMessageContaining("%% needs a Scala version");
    assertThat(
            DependencyText.parse(
                    "scalaVersion := \"2.13.14\"\n" + line, "deps", Optional::empty, warnings::add)
                .packages())
        .containsExactly(Coordinate.parse("g:b_2.13:1"));
  }
}
