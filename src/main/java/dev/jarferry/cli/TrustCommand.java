package dev.jarferry.cli;

import dev.jarferry.app.access.ManageKeys;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "trust",
    description = "Edit the keys whose bundles this mirror accepts.",
    subcommands = {TrustCommand.Add.class, TrustCommand.Show.class, TrustCommand.Remove.class},
    footer = "%nExample: jarferry trust add connected.pem")
final class TrustCommand {
  @Command(
      name = "add",
      description = "Accept bundles that this key signed.",
      footer = "%nExample: jarferry trust add connected.pem")
  static final class Add implements Action {
    @Parameters(
        paramLabel = "PEM",
        description = "What jarferry key show printed on the other side.")
    private Path pem;

    @Override
    public int run(Invocation cli) {
      ManageKeys.Key trusted = new ManageKeys(cli.mirror()).trust(pem);
      cli.changed("trust add", trusted.id());
      cli.print(trusted, key -> "trusting key " + key.id());
      return DONE;
    }
  }

  @Command(
      name = "list",
      description = "List the ids of the trusted keys.",
      footer = "%nExample: jarferry trust list")
  static final class Show implements Action {
    @Override
    public int run(Invocation cli) {
      List<ManageKeys.Key> trusted = new ManageKeys(cli.mirror()).trusted();
      if (trusted.isEmpty()) {
        cli.note("no key is trusted yet; add one with jarferry trust add PEM");
      }
      cli.print(
          trusted,
          keys ->
              Text.table(
                  keys.stream()
                      .map(key -> List.of(key.id(), key.own() ? "this mirror's own" : ""))
                      .toList()));
      return DONE;
    }
  }

  @Command(
      name = "remove",
      description = "Refuse this key's bundles from now on.",
      footer = "%nExample: jarferry trust remove 0123456789abcdef")
  static final class Remove implements Action {
    @Parameters(paramLabel = "ID", description = "As jarferry trust list prints it.")
    private String id;

    @Override
    public int run(Invocation cli) {
      cli.print(
          new ManageKeys(cli.mirror()).distrust(id), key -> "no longer trusting key " + key.id());
      cli.changed("trust remove", id);
      return DONE;
    }
  }
}
