package dev.jarferry.cli;

import dev.jarferry.app.publishers.ManagePublishers;
import dev.jarferry.model.evidence.Signatures;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "publishers",
    description = "Edit the PGP keys against which the upstream's signatures are checked.",
    footer = "%nExample: jarferry publishers add KEYS",
    subcommands = {
      PublishersCommand.Add.class,
      PublishersCommand.Show.class,
      PublishersCommand.Remove.class
    })
final class PublishersCommand {
  @Command(
      name = "add",
      description = "Import public keys, and check the stored jars that they signed.",
      footer = "%nExample: jarferry publishers add KEYS")
  static final class Add implements Action {
    @Parameters(
        paramLabel = "FILE",
        description = "What gpg --export writes, or a project's KEYS file.")
    private Path file;

    @Override
    public int run(Invocation cli) {
      return report(cli, "imported", new ManagePublishers(cli.mirror()).add(file));
    }
  }

  @Command(
      name = "list",
      description = "List the keys.",
      footer = "%nExample: jarferry publishers list")
  static final class Show implements Action {
    @Override
    public int run(Invocation cli) {
      List<ManagePublishers.Publisher> all = new ManagePublishers(cli.mirror()).list();
      if (all.isEmpty()) {
        cli.note("no publisher's key is known yet; import some with jarferry publishers add FILE");
      }
      cli.print(
          all,
          keys ->
              Text.table(
                  keys.stream().map(key -> List.of(key.fingerprint(), key.owner())).toList()));
      return DONE;
    }
  }

  @Command(
      name = "remove",
      description = "Forget a key, so that its signatures count as by an unknown key.",
      footer = "%nExample: jarferry publishers remove 0123456789ABCDEF")
  static final class Remove implements Action {
    @Parameters(paramLabel = "FINGERPRINT", description = "As jarferry publishers list prints it.")
    private String fingerprint;

    @Override
    public int run(Invocation cli) {
      return report(cli, "removed", new ManagePublishers(cli.mirror()).remove(fingerprint));
    }
  }

  private static int report(Invocation cli, String done, ManagePublishers.Change change) {
    cli.changed(
        "publishers " + done,
        change.keys().stream()
            .map(ManagePublishers.Publisher::fingerprint)
            .collect(Collectors.joining(", ")));
    cli.print(
        change,
        result ->
            Stream.concat(
                    result.keys().stream()
                        .map(key -> done + " " + key.fingerprint() + " " + key.owner()),
                    result.jars().entrySet().stream()
                        .map(jar -> "  " + jar.getKey().fileName() + ": " + jar.getValue()))
                .collect(Collectors.joining("\n")));
    return change.jars().containsValue(Signatures.Status.BAD) ? Action.FAULT_FOUND : Action.DONE;
  }
}
