package dev.jarferry.cli;

import dev.jarferry.app.trials.Sandboxes;
import dev.jarferry.app.trials.TrySet;
import dev.jarferry.io.Plural;
import dev.jarferry.model.Failure;
import dev.jarferry.model.SetName;
import dev.jarferry.sandbox.Sandbox;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "try",
    description = "Run a set on real Spark, in a sandbox with no network. Exits 3 if it fails.",
    sortOptions = false,
    footer = "%nExample: jarferry try etl job.scala")
final class TryCommand implements Action {
  private static final int OUTPUT_LINES = 20;

  @Parameters(index = "0", paramLabel = "SET", description = "The set.")
  private SetName set;

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "JOB",
      description =
          "A .scala, .py or .sql file. With none, an executor loads the libraries' classes.")
  private @Nullable Path job;

  @Option(
      names = "--runtime",
      paramLabel = "NAME",
      description = "The runtime (default: the one that the set names).")
  private @Nullable String runtime;

  @Option(
      names = "--spark-home",
      paramLabel = "DIR",
      description =
          "The Spark to run (default: the runtime's folder, else the upstream's release).")
  private @Nullable Path sparkHome;

  @Option(
      names = "--java-home",
      paramLabel = "DIR",
      description = "The Java to run it on (default: the installed one nearest to the runtime's).")
  private @Nullable Path javaHome;

  @Option(names = "--conf", paramLabel = "K=V", description = "A setting of Spark; repeatable.")
  private Map<String, String> conf = new LinkedHashMap<>();

  @Option(
      names = "--file",
      paramLabel = "PATH",
      description = "A file or folder that the job reads by its name; repeatable.")
  private List<Path> files = new ArrayList<>();

  @Option(names = "--fat", description = "Try the one merged jar that export --fat carries.")
  private boolean fat;

  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long the job may take once Spark has started (default: ${DEFAULT-VALUE}).")
  private int timeout = 300;

  @Option(
      names = "--no-sandbox",
      description = "Run without bubblewrap. The code can then reach your files and your network.")
  private boolean noSandbox;

  @Override
  public int run(Invocation cli) {
    if (timeout < 1) {
      throw new Failure(
          Failure.Code.USAGE, "the time-out must be at least 1 second", "give a larger number");
    }
    TrySet.Result result =
        new TrySet(
                cli.mirror(),
                () ->
                    noSandbox
                        ? Sandbox.unconfined()
                        : Sandboxes.confined(cli.mirror(), cli.settingsFile()))
            .run(
                new TrySet.Request(
                    set,
                    job,
                    runtime,
                    sparkHome,
                    javaHome,
                    new TreeMap<>(conf),
                    files,
                    fat,
                    Duration.ofSeconds(timeout)),
                cli.progress());
    cli.changed("try", set + " (" + result.trial().claim() + ")");
    cli.print(result, TryCommand::describe);
    return result.trial().passed() ? DONE : FAULT_FOUND;
  }

  private static String describe(TrySet.Result result) {
    List<String> output = result.output().lines().toList();
    List<String> lines =
        new ArrayList<>(output.subList(Math.max(0, output.size() - OUTPUT_LINES), output.size()));
    if (lines.size() < output.size()) {
      lines.add(
          0,
          "(the log has "
              + Plural.count(output.size() - lines.size(), "earlier line")
              + " of output)");
    }
    lines.add(result.set() + ": " + result.trial().claim());
    label("cause", result.cause(), lines);
    result.trial().notes().forEach(note -> label("note", note, lines));
    label("log", result.log().toString(), lines);
    label("to go on", result.remedy(), lines);
    return String.join("\n", lines);
  }

  private static void label(String label, @Nullable String text, List<String> lines) {
    if (text != null) {
      lines.add("  %-10s %s".formatted(label, text.replace("\n", "\n" + " ".repeat(13))));
    }
  }
}
