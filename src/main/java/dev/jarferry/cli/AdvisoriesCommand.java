package dev.jarferry.cli;

import dev.jarferry.app.audit.ManageAdvisories;
import dev.jarferry.io.Plural;
import dev.jarferry.model.SetName;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "advisories",
    description = "Keep the OSV records that audits are made with.",
    subcommands = {
      AdvisoriesCommand.Import.class,
      AdvisoriesCommand.Update.class,
      AdvisoriesCommand.Status.class
    },
    footer = "%nExample: jarferry advisories import all.zip")
final class AdvisoriesCommand {
  @Command(
      name = "import",
      description = "Add OSV records. An older copy of one never replaces a newer.",
      footer = "%nExample: jarferry advisories import all.zip")
  static final class Import implements Action {
    @Parameters(
        paramLabel = "FILE",
        description = "OSV's export for Maven, a folder of records, or one record.")
    private Path source;

    @Override
    public int run(Invocation cli) {
      return report(
          cli,
          new ManageAdvisories(cli.mirror()).importFrom(source, source.toString(), cli.progress()));
    }
  }

  @Command(
      name = "update",
      description =
          "Fetch OSV's export from the url under [advisories] in the settings, and add it.",
      footer = "%nExample: jarferry advisories update")
  static final class Update implements Action {
    @Override
    public int run(Invocation cli) {
      return report(cli, new ManageAdvisories(cli.mirror()).update(cli.progress()));
    }
  }

  @Command(
      name = "status",
      description = "Show the date and number of the records.",
      footer = "%nExample: jarferry advisories status")
  static final class Status implements Action {
    @Override
    public int run(Invocation cli) {
      cli.print(
          new ManageAdvisories(cli.mirror()).status(),
          status ->
              status.checked()
                  ? String.valueOf(status.advisories())
                  : "vulnerabilities are " + AuditCommand.NOT_CHECKED);
      return DONE;
    }
  }

  private static int report(Invocation cli, ManageAdvisories.Result result) {
    if (result.changed() > 0) {
      cli.changed("advisories", result.advisories());
    }
    cli.print(result, AdvisoriesCommand::text);
    return Action.DONE;
  }

  private static String text(ManageAdvisories.Result result) {
    String found =
        Text.table(
            result.found().stream()
                .map(
                    one ->
                        List.of(
                            "  " + one.severity(),
                            one.commonName(),
                            one.coordinate(),
                            "in "
                                + one.sets().stream()
                                    .map(SetName::value)
                                    .collect(Collectors.joining(", "))))
                .toList());
    return "read "
        + Plural.count(result.read(), "record")
        + ", "
        + result.changed()
        + " new or changed"
        + (result.idle() == 0 ? "" : ", " + result.idle() + " withdrawn or not about Maven")
        + (result.skipped().isEmpty() ? "" : "; skipped " + result.skipped().size())
        + "\nthis mirror has the "
        + result.advisories()
        + (found.isEmpty() ? "" : "\n\nthe new records touch these sets\n" + found);
  }
}
