package dev.jarferry.cli;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.upkeep.CheckStore;
import dev.jarferry.io.Plural;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Operation;
import dev.jarferry.store.Inspection;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "fsck",
    description = "Check every stored file against the locks.",
    footer = "%nExample: jarferry fsck --repair")
final class FsckCommand implements Action {
  @Option(
      names = "--repair",
      description = "Restore files from bundles or an upstream, and set strays aside.")
  private boolean repair;

  @Option(
      names = "--from",
      paramLabel = "BUNDLE",
      description = "Repair from this bundle first; repeatable.")
  private List<Path> bundles = new ArrayList<>();

  @Option(
      names = "--key",
      paramLabel = "PEM",
      description = "Trust this public key, and no other, for --from.")
  private @Nullable Path key;

  @Override
  public int run(Invocation cli) {
    if (!repair && !bundles.isEmpty()) {
      throw new Failure(
          Failure.Code.USAGE, "--from is for a repair", "add ", Operation.OPTION.on("--repair"));
    }
    CheckStore.Result result =
        new CheckStore(cli.mirror())
            .check(new CheckStore.Request(repair, bundles, key), cli.progress());
    if (!result.repaired().isEmpty()) {
      cli.changed("repair", Plural.count(result.repaired().size(), "problem"));
    }
    cli.print(result, FsckCommand::text);
    return result.problems().isEmpty() ? DONE : FAULT_FOUND;
  }

  private static String text(CheckStore.Result result) {
    List<List<String>> rows = new ArrayList<>();
    result.repaired().forEach(problem -> rows.add(row("repaired", problem)));
    result.problems().forEach(problem -> rows.add(row(label(problem.kind()), problem)));
    StringBuilder text = new StringBuilder(Text.table(rows));
    text.append(Plural.count(result.files(), "file") + " checked, ");
    text.append(
        result.problems().isEmpty()
            ? "all sound"
            : Plural.count(result.problems().size(), "problem"));
    result.problems().stream()
        .map(CheckStore.Problem::repair)
        .distinct()
        .forEach(remedy -> text.append("\n  to go on   " + remedy));
    return text.toString();
  }

  private static List<String> row(String label, CheckStore.Problem problem) {
    return List.of(
        label,
        problem.path(),
        problem.sets().stream().map(set -> "set \"" + set + "\"").collect(joining(", ")));
  }

  private static String label(Inspection.Kind kind) {
    return switch (kind) {
      case MISSING -> "missing";
      case ALTERED -> "altered";
      case STRAY -> "stray";
      case CHECKSUM -> "bad checksum file";
      case METADATA -> "bad metadata";
      case DISPUTED -> "locks disagree";
      case LOCK -> "unreadable";
      case REWRITTEN -> "rewritten";
      case EVIDENCE -> "bad evidence";
      case FINGERPRINT -> "bad fingerprint";
      case ADVISORIES -> "bad advisories";
      case KEY -> "unusable key";
    };
  }
}
