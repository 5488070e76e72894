package dev.jarferry.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(
    name = "completion",
    description = "Print the completion script for bash and zsh.",
    footer = "%nExample: jarferry completion > ~/.local/share/bash-completion/completions/jarferry")
final class CompletionCommand implements Action {
  @Override
  public int run(Invocation cli) {
    cli.print(AutoComplete.bash("jarferry", Commands.tree(new GlobalOptions())), script -> script);
    return DONE;
  }
}
