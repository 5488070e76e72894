package dev.jarferry.cli;

import java.util.List;

/** The commands for bundles, keys and the upkeep of the data folder. */
final class BundleCommands {
  static final List<Class<?>> ALL =
      List.of(
          DiffCommand.class,
          ExportCommand.class,
          VerifyCommand.class,
          InstallCommand.class,
          ImportCommand.class,
          KeyCommand.class,
          TrustCommand.class,
          FsckCommand.class,
          PruneCommand.class);

  private BundleCommands() {}
}
