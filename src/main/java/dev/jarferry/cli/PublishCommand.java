package dev.jarferry.cli;

import dev.jarferry.app.repository.PublishRepository;
import dev.jarferry.io.Plural;
import dev.jarferry.io.Sizes;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Location;
import dev.jarferry.model.Operation;
import dev.jarferry.model.RepoPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "publish",
    description = "Keep a copy of the repository in a bucket or a folder, for clusters to read.",
    footer = "%nExample: jarferry publish --to s3://artifacts/maven")
final class PublishCommand implements Action {
  @Option(
      names = "--to",
      paramLabel = "PLACE",
      description = "s3://BUCKET/PREFIX or a folder (default: to under [publish] in the settings).")
  private @Nullable Location to;

  @Option(names = "--delete", description = "Also delete there what this repository no longer has.")
  private boolean delete;

  @Option(names = "--dry-run", description = "Say what would be sent and deleted.")
  private boolean dryRun;

  @Override
  public int run(Invocation cli) {
    Location place = to != null ? to : cli.mirror().settings().daemon().publishing().to();
    if (place == null) {
      throw new Failure(
          Failure.Code.USAGE,
          "say where to publish",
          "give ",
          Operation.OPTION.on("--to s3://BUCKET/PREFIX"),
          " or a folder");
    }
    PublishRepository.Result result =
        new PublishRepository(cli.mirror())
            .run(new PublishRepository.Request(place, delete, dryRun), cli.progress());
    if (!dryRun && !(result.sent().isEmpty() && result.deleted().isEmpty())) {
      cli.changed("publish", result.to());
    }
    cli.print(result, this::text);
    return DONE;
  }

  private String text(PublishRepository.Result result) {
    List<String> lines = new ArrayList<>();
    lines.add(
        (dryRun ? "would send " : "sent ")
            + Plural.count(result.sent().size(), "file")
            + " ("
            + Sizes.format(result.sentBytes())
            + ") to "
            + result.to()
            + ", "
            + (result.files() - result.sent().size())
            + " already there");
    result.deleted().stream()
        .filter(name -> !new RepoPath(name).isChecksum())
        .forEach(name -> lines.add((dryRun ? "would delete " : "deleted ") + name));
    if (!result.surplus().isEmpty()) {
      lines.add(
          Plural.count(result.surplus().size(), "file")
              + " left there that this repository lacks; --delete --dry-run lists them");
    }
    return String.join("\n", lines);
  }
}
