package dev.jarferry.cli;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.app.versions.Choice;
import dev.jarferry.app.versions.ListOutdated;
import dev.jarferry.model.SetName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "outdated",
    description = "Show each package's newest release, and the newest that runs.",
    footer = "%nExample: jarferry outdated etl")
final class OutdatedCommand implements Action {
  @Parameters(paramLabel = "SET", description = "The sets to look at (default: all).")
  private List<SetName> sets = List.of();

  @Override
  public int run(Invocation cli) {
    ListOutdated.Result result =
        new ListOutdated(cli.mirror()).run(new ListOutdated.Request(sets), cli.progress());
    if (result.sets().isEmpty()) {
      cli.note(ListCommand.noSets(cli));
    }
    for (ListOutdated.Report report : result.sets()) {
      Stream.concat(
              Stream.ofNullable(report.problem()),
              report.packages().stream().flatMap(row -> Stream.ofNullable(row.problem())))
          .forEach(problem -> cli.note("error: " + report.set() + ": " + problem));
    }
    cli.print(result, OutdatedCommand::describe);
    return result.complete() ? DONE : FAILED;
  }

  private static String describe(ListOutdated.Result result) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of("SET", "PACKAGE", "CURRENT", "NEWEST", "RUNS")));
    StringBuilder details = new StringBuilder();
    for (ListOutdated.Report report : result.sets()) {
      for (ListOutdated.Row row : report.packages()) {
        String module = row.current().module().toString();
        rows.add(
            List.of(
                report.set().value(),
                module,
                row.current().version(),
                requireNonNullElse(row.newest(), "-"),
                best(row)));
        if (row.choice() != null && !Picks.details(row.choice()).isEmpty()) {
          details
              .append('\n')
              .append(report.set())
              .append(", ")
              .append(module)
              .append(Picks.details(row.choice()));
        }
      }
    }
    return rows.size() == 1 ? "" : Text.table(rows) + details;
  }

  private static String best(ListOutdated.Row row) {
    Choice choice = row.choice();
    if (choice == null) {
      return row.problem() == null ? "no runtime" : "unknown";
    }
    return choice.best() == null ? "none" : choice.best().version();
  }
}
