package dev.jarferry.cli;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.views.ExplainArtifact;
import dev.jarferry.model.SetName;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "why",
    description = "Show the paths that lead to an artifact.",
    footer = "%nExample: jarferry why etl paranamer")
final class WhyCommand implements Action {
  @Parameters(index = "0", paramLabel = "SET", description = "The set's name.")
  private SetName set;

  @Parameters(
      index = "1",
      paramLabel = "ARTIFACT",
      description = "An artifact, a group:artifact, a coordinate or a jar's name.")
  private String artifact;

  @Override
  public int run(Invocation cli) {
    cli.print(
        new ExplainArtifact(cli.mirror()).run(new ExplainArtifact.Request(set, artifact)),
        result -> result.paths().stream().map(WhyCommand::describe).collect(joining("\n")));
    return DONE;
  }

  private static String describe(ExplainArtifact.Way way) {
    String callers = way.path().stream().skip(1).map(caller -> " <- " + caller).collect(joining());
    return way.path().get(0)
        + TreeCommand.eviction(way.evictedBy())
        + (callers.isEmpty() ? " is named by the set" : callers);
  }
}
