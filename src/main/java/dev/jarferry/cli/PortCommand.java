package dev.jarferry.cli;

import dev.jarferry.app.versions.Picked;
import dev.jarferry.app.versions.PortSet;
import dev.jarferry.model.SetName;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "port",
    description = "Make a new set of the same libraries for another runtime.",
    footer = "%nExample: jarferry port lake lake4 --runtime spark-4.0.1")
final class PortCommand implements Action {
  @Parameters(index = "0", paramLabel = "SET", description = "The set, which stays as it is.")
  private SetName from;

  @Parameters(index = "1", paramLabel = "NEW", description = "The new set's name.")
  private SetName to;

  @Option(
      names = "--runtime",
      required = true,
      paramLabel = "NAME",
      description = "The new set's runtime.")
  private String runtime;

  @Option(
      names = "--relocate",
      description = "Let the new set repair conflicts by relocating packages.")
  private boolean relocate;

  @Override
  public int run(Invocation cli) {
    Picked ported =
        new PortSet(cli.mirror())
            .run(new PortSet.Request(from, to, runtime, relocate), cli.progress());
    cli.synced(ported.synced());
    cli.print(ported, Picks::describe);
    return DONE;
  }
}
