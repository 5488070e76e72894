package dev.jarferry.cli;

import java.util.List;

/** The commands that edit, sync and show sets. */
final class SetCommands {
  static final List<Class<?>> ALL =
      List.of(
          AddCommand.class,
          RemoveCommand.class,
          SyncCommand.class,
          ListCommand.class,
          TreeCommand.class,
          WhyCommand.class,
          SparkConfCommand.class);

  private SetCommands() {}
}
