package dev.jarferry.app.views;

import dev.jarferry.app.Mirror;
import dev.jarferry.recording.BuildTool;
import java.util.List;

/** The files that point Maven, Gradle and sbt at this mirror. */
public final class BuildConf {
  private final Mirror mirror;

  public record Request(List<BuildTool> tools, Addresses addresses) {}

  public record Result(String repository, List<ToolFile> files, List<String> notes) {}

  /** {@code file} is where the tool finds it by itself. */
  public record ToolFile(BuildTool tool, String file, String hint, String content) {}

  public BuildConf(Mirror mirror) {
    this.mirror = mirror;
  }

  public Result run(Request request) {
    String repository = request.addresses().overHttp(mirror.settings());
    boolean withToken =
        request.addresses().published() == null && mirror.settings().daemon().closedReading();
    return new Result(
        repository,
        request.tools().stream()
            .map(
                tool ->
                    new ToolFile(
                        tool, tool.file(), tool.hint(), tool.settings(repository, withToken)))
            .toList(),
        withToken
            ? List.of(
                "this mirror wants a read token: Maven and Gradle take it from $"
                    + BuildTool.TOKEN
                    + ", and sbt from the file that $SBT_CREDENTIALS names, with realm="
                    + IvySettingsFile.REALM
                    + ", the host, user=token and the token as the password")
            : List.of());
  }
}
