package dev.jarferry.cli;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.upkeep.PruneStore;
import dev.jarferry.io.Sizes;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Operation;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "prune",
    description = "Remove old revisions, and what no kept revision needs.",
    footer = "%nExample: jarferry prune --dry-run")
final class PruneCommand implements Action {
  @Option(names = "--dry-run", description = "Print the plan, and remove nothing.")
  private boolean dryRun;

  @Override
  public int run(Invocation cli) {
    PruneStore.Result result =
        new PruneStore(cli.mirror()).prune(new PruneStore.Request(dryRun), cli.progress());
    cli.print(result, PruneCommand::text);
    if (!dryRun && result.bytes() > 0) {
      cli.changed("prune", Sizes.format(result.bytes()));
    }
    return result.unreadable().isEmpty()
        ? DONE
        : cli.report(
            Failure.invalid(
                "a lock of "
                    + result.unreadable().stream()
                        .map(set -> "set \"" + set + "\"")
                        .collect(joining(" and "))
                    + " cannot be read and may need any file, so all of the repository was kept",
                "deal with that lock as ",
                Operation.REPAIR,
                " advises, then prune again"));
  }

  private static String text(PruneStore.Result result) {
    List<String> items = new ArrayList<>();
    result
        .revisions()
        .forEach(
            (set, revisions) ->
                revisions.forEach(
                    revision -> items.add("revision " + revision + " of set \"" + set + "\"")));
    Set<String> files = Set.copyOf(result.files());
    // A checksum file goes with its file, and needs no line of its own.
    result.files().stream()
        .filter(
            file ->
                !(file.matches("(?s).*\\.sha(1|256)")
                    && files.contains(file.substring(0, file.lastIndexOf('.')))))
        .forEach(file -> items.add("repository/" + file));
    Stream.of(result.evidence(), result.bundles(), result.leftovers())
        .flatMap(List::stream)
        .forEach(path -> items.add(path.toString()));
    if (items.isEmpty()) {
      return "nothing to remove";
    }
    String verb = result.dryRun() ? "would remove " : "removed ";
    return items.stream().map(item -> verb + item + "\n").collect(joining())
        + (result.dryRun() ? "would free " : "freed ")
        + Sizes.format(result.bytes());
  }
}
