package dev.jarferry.cli;

import java.util.List;

/** The commands that run and administer the daemon. */
final class ServiceCommands {
  static final List<Class<?>> ALL =
      List.of(ServeCommand.class, TokenCommand.class, WantedCommand.class);

  private ServiceCommands() {}
}
