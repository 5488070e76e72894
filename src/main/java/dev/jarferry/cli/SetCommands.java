package dev.jarferry.cli;

import java.util.List;

/** The commands that edit, sync and show sets. */
final class SetCommands {
  static final List<Class<?>> ALL = List.of();

  private SetCommands() {}
}
