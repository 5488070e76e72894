package dev.jarferry.cli;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.transfer.ExportSet;
import dev.jarferry.bundle.PartSize;
import dev.jarferry.io.Sizes;
import dev.jarferry.model.SetName;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write a signed bundle of a set.")
final class ExportCommand implements Action {
  @Parameters(paramLabel = "SET")
  private SetName set;

  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      description =
          "Where to write it (default: bundles/SET-REVISION.tar); .tar.gz and .tgz compress.")
  private @Nullable Path output;

  @Option(names = "--jars-only", description = "Leave out the repository; enough for install.")
  private boolean jarsOnly;

  @Option(names = "--fat", description = "Merge the flat list into one jar.")
  private boolean fat;

  @Option(
      names = "--since",
      paramLabel = "REVISION",
      description =
          "Leave out what this revision has; with the current one, only evidence travels.")
  private @Nullable Integer since;

  @Option(
      names = "--split",
      paramLabel = "SIZE",
      description = "Write parts of at most this size, such as 50M or 4G.")
  private @Nullable String split;

  @Option(names = "--force", description = "Export a set that breaks on its runtime.")
  private boolean force;

  @Override
  public int run(Invocation cli) {
    ExportSet.Request request =
        new ExportSet.Request(
            set, output, jarsOnly, fat, since, split == null ? null : PartSize.parse(split), force);
    ExportSet.Result result = new ExportSet(cli.mirror()).export(request, cli.progress());
    cli.note(
        "exported "
            + BundleArguments.describe(result.bundle())
            + ": "
            + Sizes.format(result.size()));
    cli.print(result, done -> done.parts().stream().map(Path::toString).collect(joining("\n")));
    return DONE;
  }
}
