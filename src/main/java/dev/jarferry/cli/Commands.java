package dev.jarferry.cli;

import dev.jarferry.model.Location;
import dev.jarferry.model.Product;
import dev.jarferry.model.SetName;
import java.nio.file.Path;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Assembles the command tree. */
final class Commands {
  private record Task(String title, List<Class<?>> commands) {
    Task(String title, Class<?>... commands) {
      this(title, List.of(commands));
    }
  }

  private static final List<Task> TASKS =
      List.of(
          new Task(
              "Pick libraries",
              AddCommand.class,
              RemoveCommand.class,
              SyncCommand.class,
              VersionsCommand.class,
              OutdatedCommand.class,
              PortCommand.class),
          new Task("Build on the closed side", RecordCommand.class, BuildConfCommand.class),
          new Task(
              "Look at a set",
              ListCommand.class,
              TreeCommand.class,
              WhyCommand.class,
              DiffCommand.class),
          new Task("Know that it runs", RuntimeCommand.class, CheckCommand.class, TryCommand.class),
          new Task(
              "Have it approved",
              AdvisoriesCommand.class,
              PublishersCommand.class,
              AuditCommand.class,
              ReviewCommand.class),
          new Task(
              "Carry it across",
              KeyCommand.class,
              ExportCommand.class,
              TrustCommand.class,
              VerifyCommand.class,
              InstallCommand.class,
              ImportCommand.class),
          new Task(
              "Serve it",
              SparkConfCommand.class,
              ServeCommand.class,
              PublishCommand.class,
              TokenCommand.class,
              WantedCommand.class),
          new Task(
              "Look after the mirror",
              FsckCommand.class,
              PruneCommand.class,
              CompletionCommand.class));

  private static final List<String> ONLY_ASKING = List.of("-h", "--help", "-V", "--version");

  private Commands() {}

  /**
   * Reading a command's options takes time, so those that {@code args} cannot need are left out.
   */
  static CommandLine tree(GlobalOptions options, String... args) {
    List<String> words = List.of(args);
    List<Class<?>> all = TASKS.stream().flatMap(task -> task.commands().stream()).toList();
    List<Class<?>> named =
        all.stream().filter(command -> words.contains(about(command).name())).toList();
    CommandLine root = new CommandLine(options);
    (named.isEmpty() && (words.isEmpty() || !ONLY_ASKING.containsAll(words)) ? all : named)
        .forEach(root::addSubcommand);
    root.getHelpSectionMap()
        .put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST_HEADING, help -> "\nCommands:");
    root.getHelpSectionMap().put(UsageMessageSpec.SECTION_KEY_COMMAND_LIST, help -> byTask());
    root.getCommandSpec().version("jarferry " + Product.VERSION);
    root.registerConverter(SetName.class, SetName::new);
    root.registerConverter(Location.class, Location::parse);
    root.registerConverter(Path.class, Location::localPath);
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100);
  }

  private static String byTask() {
    StringBuilder text = new StringBuilder();
    for (Task task : TASKS) {
      text.append('\n').append(task.title()).append(":\n");
      for (Class<?> command : task.commands()) {
        String name = about(command).name();
        String description = about(command).description()[0];
        int firstSentence = (description + " ").indexOf(". ") + 1;
        text.append("  ")
            .append(name)
            .append(" ".repeat(12 - name.length()))
            .append(description, 0, firstSentence)
            .append('\n');
      }
    }
    return text.toString();
  }

  private static Command about(Class<?> command) {
    return command.getAnnotation(Command.class);
  }
}
