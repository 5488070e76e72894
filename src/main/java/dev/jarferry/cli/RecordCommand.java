package dev.jarferry.cli;

import dev.jarferry.app.builds.RecordBuild;
import dev.jarferry.app.trials.Sandboxes;
import dev.jarferry.model.SetName;
import dev.jarferry.recording.Toolchain;
import dev.jarferry.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "record",
    description =
        "Run a build in this folder from an empty cache, and make a set of all that it fetches.",
    footer = "%nExample: jarferry record etl-build -- mvn clean package",
    sortOptions = false,
    showEndOfOptionsDelimiterInUsageHelp = true)
final class RecordCommand implements Action {
  @Parameters(
      index = "0",
      paramLabel = "SET",
      description = "The set, which is created or extended.")
  private SetName set;

  @Parameters(
      index = "1..*",
      arity = "1..*",
      paramLabel = "COMMAND",
      description =
          "The build, after --: mvn, gradle, sbt, a wrapper, or a script that reads"
              + " JARFERRY_REPOSITORY.")
  private List<String> command = List.of();

  @Option(names = "--fresh", description = "Drop what the set has recorded before.")
  private boolean fresh;

  @Option(
      names = "--skip-second-run",
      description = "Do not run the build again to prove that the files are enough.")
  private boolean skipSecondRun;

  @Option(
      names = "--project",
      paramLabel = "DIR",
      description = "The folder to build in (default: this one).")
  private Path project = Path.of("");

  @Option(
      names = "--read",
      paramLabel = "PATH",
      description = "A file or folder outside the project that the build may read; repeatable.")
  private List<Path> readable = new ArrayList<>();

  @Option(
      names = "--no-sandbox",
      description = "Run without bubblewrap. The build can then reach your files and jarferry's.")
  private boolean noSandbox;

  @Override
  public int run(Invocation cli) {
    Toolchain tools =
        new Toolchain(command, Sandboxes.harmlessVariables(cli.settingsFile()), readable);
    RecordBuild.Result result =
        new RecordBuild(
                cli.mirror(),
                () ->
                    noSandbox
                        ? Sandbox.unconfined()
                        : Sandboxes.confined(cli.mirror(), cli.settingsFile()),
                cli::note)
            .run(
                new RecordBuild.Request(set, project, tools, fresh, !skipSecondRun),
                cli.progress());
    cli.changed("record", set + " (revision " + result.synced().revision() + ")");
    cli.print(
        result, done -> SyncCommand.describe(done.synced()) + Text.builds(List.of(done.build())));
    return DONE;
  }
}
