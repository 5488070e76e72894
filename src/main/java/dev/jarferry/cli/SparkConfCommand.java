package dev.jarferry.cli;

import dev.jarferry.app.views.SparkConf;
import dev.jarferry.model.SetName;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "spark-conf", description = "Print the settings to paste into Spark or Syntasa.")
final class SparkConfCommand implements Action {
  @Parameters(paramLabel = "SET", description = "The set's name.")
  private SetName set;

  @Option(
      names = "--url",
      paramLabel = "URL",
      description = "The mirror's address as the cluster knows it (default: from the settings).")
  private @Nullable String url;

  @Override
  public int run(Invocation cli) {
    SparkConf.Result result = new SparkConf(cli.mirror()).run(new SparkConf.Request(set, url));
    cli.print(result, SparkConf.Result::text);
    result.warnings().forEach(cli.progress()::warn);
    return DONE;
  }
}
