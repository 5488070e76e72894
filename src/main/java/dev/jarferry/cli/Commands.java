package dev.jarferry.cli;

import dev.jarferry.model.Location;
import dev.jarferry.model.Product;
import dev.jarferry.model.SetName;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Assembles the command tree. */
final class Commands {
  /** In the order of the help. */
  private static final List<Class<?>> ALL =
      List.of(
          AddCommand.class,
          RemoveCommand.class,
          SyncCommand.class,
          VersionsCommand.class,
          OutdatedCommand.class,
          PortCommand.class,
          ListCommand.class,
          TreeCommand.class,
          WhyCommand.class,
          SparkConfCommand.class,
          CheckCommand.class,
          TryCommand.class,
          RuntimeCommand.class,
          DiffCommand.class,
          AdvisoriesCommand.class,
          AuditCommand.class,
          ReviewCommand.class,
          ExportCommand.class,
          VerifyCommand.class,
          InstallCommand.class,
          ImportCommand.class,
          PublishCommand.class,
          KeyCommand.class,
          TrustCommand.class,
          PublishersCommand.class,
          FsckCommand.class,
          PruneCommand.class,
          ServeCommand.class,
          TokenCommand.class,
          WantedCommand.class,
          CompletionCommand.class);

  private Commands() {}

  /**
   * Reading a command's options takes time, so if {@code args} name one, the others are left out.
   */
  static CommandLine tree(GlobalOptions options, String... args) {
    List<String> words = List.of(args);
    List<Class<?>> named =
        ALL.stream()
            .filter(command -> words.contains(command.getAnnotation(Command.class).name()))
            .toList();
    CommandLine root = new CommandLine(options);
    (named.isEmpty() ? ALL : named).forEach(root::addSubcommand);
    root.getCommandSpec().version("jarferry " + Product.VERSION);
    root.registerConverter(SetName.class, SetName::new);
    root.registerConverter(Location.class, Location::parse);
    root.registerConverter(Path.class, Location::localPath);
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100);
  }
}
