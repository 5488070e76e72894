package dev.jarferry.cli;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.versions.Choice;
import dev.jarferry.app.versions.ListVersions;
import dev.jarferry.model.ModuleId;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "versions",
    description = "List a library's releases, and find the newest that runs.",
    footer = "%nExample: jarferry versions io.delta:delta-spark --runtime spark-3.5.5")
final class VersionsCommand implements Action {
  @Parameters(
      paramLabel = "GROUP:ARTIFACT",
      description = "The library; its Scala suffix can be left out.")
  private String module = "";

  @Option(
      names = "--runtime",
      paramLabel = "NAME",
      description = "Also find the newest release that runs on this runtime.")
  private @Nullable String runtime;

  @Override
  public int run(Invocation cli) {
    cli.print(
        new ListVersions(cli.mirror())
            .run(new ListVersions.Request(ModuleId.parse(module), runtime), cli.progress()),
        VersionsCommand::describe);
    return DONE;
  }

  /** The answer comes last, where a long list leaves it on the screen. */
  private static String describe(ListVersions.Result result) {
    String list =
        Text.table(
            result.versions().stream()
                .map(
                    version ->
                        List.of(
                            version, result.preReleases().contains(version) ? "pre-release" : ""))
                .toList());
    Choice choice = result.choice();
    if (choice == null) {
      return list
          + "\npublished as "
          + result.artifacts().stream().map(ModuleId::toString).collect(joining(", "));
    }
    return list
        + "\n"
        + (choice.best() == null
            ? choice.lack()
            : "best on " + choice.runtime() + ": " + choice.best())
        + Picks.details(choice);
  }
}
