package dev.jarferry.cli;

import dev.jarferry.model.Product;
import dev.jarferry.model.SetName;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;

/** Assembles the command tree. */
final class Commands {
  private Commands() {}

  /** Every command's class, in the order of the help. */
  static List<Class<?>> all() {
    return Stream.of(SetCommands.ALL, RuntimeCommands.ALL, BundleCommands.ALL, ServiceCommands.ALL)
        .flatMap(List::stream)
        .toList();
  }

  static CommandLine tree(GlobalOptions options, String... args) {
    CommandLine root = new CommandLine(options);
    all().forEach(root::addSubcommand);
    root.getCommandSpec().version("jarferry " + Product.VERSION);
    root.registerConverter(SetName.class, SetName::new);
    return root.setExpandAtFiles(false)
        .setCaseInsensitiveEnumValuesAllowed(true)
        .setUsageHelpWidth(100);
  }
}
