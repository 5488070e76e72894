package dev.jarferry.cli;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.views.Addresses;
import dev.jarferry.app.views.BuildConf;
import dev.jarferry.recording.BuildTool;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "build-conf",
    description = "Print the settings that point Maven, Gradle or sbt at this mirror.",
    footer = "%nExample: jarferry build-conf maven --url http://mirror.example.com:8480")
final class BuildConfCommand implements Action {
  @Parameters(
      paramLabel = "TOOL",
      arity = "0..1",
      description = "maven, gradle or sbt: print only its file, ready to be saved.")
  private @Nullable BuildTool tool;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The mirror's address as the builds know it (default: from the settings).")
  private @Nullable String url;

  @Option(
      names = "--published",
      paramLabel = "URL",
      description = "The address of a published copy of the repository, in place of the mirror.")
  private @Nullable String published;

  @Override
  public int run(Invocation cli) {
    BuildConf.Result result =
        new BuildConf(cli.mirror())
            .run(
                new BuildConf.Request(
                    tool == null ? List.of(BuildTool.values()) : List.of(tool),
                    new Addresses(url, published, null)));
    cli.print(
        result,
        done ->
            done.files().stream()
                .map(file -> (tool == null ? "# " + advice(file) + "\n" : "") + file.content())
                .collect(joining("\n")));
    if (tool != null) {
      cli.note(advice(result.files().get(0)));
    }
    result.notes().forEach(cli.progress()::warn);
    return DONE;
  }

  private static String advice(BuildConf.ToolFile file) {
    return "Save this as " + file.file() + ". " + file.hint();
  }
}
