package dev.jarferry.cli;

import java.util.List;

/** The commands for fingerprints and checks. */
final class RuntimeCommands {
  static final List<Class<?>> ALL = List.of();

  private RuntimeCommands() {}
}
