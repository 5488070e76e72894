package dev.jarferry.cli;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.app.runtimes.AddRuntime;
import dev.jarferry.app.runtimes.ExportRuntime;
import dev.jarferry.app.runtimes.ImportRuntime;
import dev.jarferry.app.runtimes.ListRuntimes;
import dev.jarferry.app.runtimes.RemoveRuntime;
import dev.jarferry.app.runtimes.RuntimeSummary;
import dev.jarferry.io.Plural;
import dev.jarferry.io.Sizes;
import dev.jarferry.model.Failure;
import dev.jarferry.runtime.RuntimeIndex.Source;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "runtime",
    description = "Manage fingerprints of the jars that a Spark installation has.",
    subcommands = {
      RuntimeCommand.Add.class,
      RuntimeCommand.ListAll.class,
      RuntimeCommand.Export.class,
      RuntimeCommand.Import.class,
      RuntimeCommand.Remove.class
    },
    footer = "%nExample: jarferry runtime add prod --spark-home /opt/spark")
final class RuntimeCommand {

  @Command(
      name = "add",
      description = "Make a fingerprint, or replace the one of that name.",
      sortOptions = false,
      footer = "%nExample: jarferry runtime add prod --spark-home /opt/spark")
  static final class Add implements Action {
    @Parameters(paramLabel = "NAME", description = "What sets will call it.")
    private String name;

    @ArgGroup(multiplicity = "1")
    private From from;

    @Option(
        names = "--scala",
        paramLabel = "VERSION",
        description = "With --spark, its Scala (default: 2.12 for Spark 3, 2.13 for Spark 4).")
    private @Nullable String scala;

    @Option(
        names = "--java",
        paramLabel = "N",
        description = "The cluster's Java (default: the oldest that this Spark supports).")
    private @Nullable String java;

    @Option(
        names = "--classpath",
        paramLabel = "DIR",
        description = "Another folder of jars that the cluster loads after Spark's; repeatable.")
    private List<Path> classPath = new ArrayList<>();

    static final class From {
      @Option(
          names = "--spark-home",
          paramLabel = "DIR",
          description = "Read an installation. This is exact.")
      private @Nullable String home;

      @Option(
          names = "--spark",
          paramLabel = "VERSION",
          description = "Rebuild Apache's release from Maven.")
      private @Nullable String version;

      @Option(
          names = "--jar-list",
          paramLabel = "FILE",
          description =
              "Look up the jars in this file: a listing from a cluster, or a vendor's table.")
      private @Nullable String list;
    }

    @Override
    public int run(Invocation cli) {
      Source source =
          from.home != null
              ? Source.SPARK_HOME
              : from.list != null ? Source.JAR_LIST : Source.MAVEN;
      String given =
          Stream.of(from.home, from.list, from.version)
              .filter(Objects::nonNull)
              .findFirst()
              .orElseThrow();
      if (scala != null && (source != Source.MAVEN || !scala.matches("2\\.\\d+(\\.\\d+)?"))) {
        throw new Failure(
            Failure.Code.USAGE,
            "--scala takes a version such as 2.13, and only with --spark",
            "leave it out where the names of the jars give it");
      }
      if (java != null && !java.matches("(1\\.)?[89]|[1-9]\\d")) {
        throw new Failure(
            Failure.Code.USAGE,
            "\"" + java + "\" is not a Java version",
            "give its major version, such as 8, 11 or 17");
      }
      AddRuntime.Request request =
          new AddRuntime.Request(
              name,
              source,
              given,
              scala == null ? null : scala.replaceFirst("^(2\\.\\d+).*", "$1"),
              java == null ? null : Integer.valueOf(java.replace("1.", "")),
              classPath);
      cli.print(
          new AddRuntime(cli.mirror()).run(request, cli.progress()), RuntimeCommand::describe);
      cli.changed("runtime add", name);
      return DONE;
    }
  }

  @Command(
      name = "list",
      description = "List the fingerprints.",
      footer = "%nExample: jarferry runtime list")
  static final class ListAll implements Action {
    @Override
    public int run(Invocation cli) {
      cli.print(new ListRuntimes(cli.mirror()).run(), RuntimeCommand::table);
      return DONE;
    }
  }

  @Command(
      name = "export",
      description = "Write a fingerprint to a file, which holds no code.",
      footer = "%nExample: jarferry runtime export prod -o prod.fingerprint")
  static final class Export implements Action {
    @Parameters(paramLabel = "NAME", description = "The runtime.")
    private String name;

    @Option(
        names = {"-o", "--output"},
        paramLabel = "FILE",
        description = "Where to write it (default: NAME.runtime.zip).")
    private Path output = Path.of(".");

    @Override
    public int run(Invocation cli) {
      cli.print(
          new ExportRuntime(cli.mirror()).run(new ExportRuntime.Request(name, output)),
          runtime -> "wrote " + runtime.file() + " (" + Sizes.format(runtime.size()) + ")");
      return DONE;
    }
  }

  @Command(
      name = "import",
      description = "Store a fingerprint that was made elsewhere.",
      footer = "%nExample: jarferry runtime import prod.fingerprint")
  static final class Import implements Action {
    @Parameters(paramLabel = "FILE", description = "What runtime export wrote.")
    private Path file;

    @Option(
        names = "--name",
        paramLabel = "NAME",
        description = "What to call it (default: the name under which it was made).")
    private @Nullable String name;

    @Override
    public int run(Invocation cli) {
      RuntimeSummary imported =
          new ImportRuntime(cli.mirror()).run(new ImportRuntime.Request(file, name));
      cli.changed("runtime import", imported.name());
      cli.print(imported, RuntimeCommand::describe);
      return DONE;
    }
  }

  @Command(
      name = "remove",
      description = "Delete a fingerprint.",
      footer = "%nExample: jarferry runtime remove prod")
  static final class Remove implements Action {
    @Parameters(paramLabel = "NAME", description = "The runtime.")
    private String name;

    @Override
    public int run(Invocation cli) {
      cli.print(
          new RemoveRuntime(cli.mirror()).run(name, cli.progress()),
          result -> "removed " + result.removed());
      cli.changed("runtime remove", name);
      return DONE;
    }
  }

  private static String describe(RuntimeSummary runtime) {
    return "%s: Spark %s, Scala %s, Java %d, %s\n  %s"
        .formatted(
            runtime.name(),
            requireNonNullElse(runtime.spark(), "unknown"),
            requireNonNullElse(runtime.scala(), "unknown"),
            runtime.java(),
            Plural.count(runtime.jars(), "jar"),
            runtime.exactness());
  }

  private static String table(ListRuntimes.Result result) {
    if (result.runtimes().isEmpty()) {
      return "no runtimes; make one with jarferry runtime add NAME --spark-home DIR";
    }
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("RUNTIME", "SPARK", "SCALA", "JAVA", "JARS", "HOW EXACT"));
    for (RuntimeSummary runtime : result.runtimes()) {
      rows.add(
          List.of(
              runtime.name(),
              requireNonNullElse(runtime.spark(), "-"),
              requireNonNullElse(runtime.scala(), "-"),
              String.valueOf(runtime.java()),
              String.valueOf(runtime.jars()),
              runtime.exactness()));
    }
    return Text.table(rows);
  }
}
