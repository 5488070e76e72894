package dev.jarferry.upstream;

import dev.jarferry.model.Assembly;
import dev.jarferry.model.ModuleId;
import dev.jarferry.model.ModulePattern;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.UpstreamSettings.Remote;
import java.util.List;
import org.apache.commons.io.FilenameUtils;

/**
 * Which repositories may be asked for a name. Modules that match {@code localOnly} are asked of
 * none.
 */
record Routing(List<Remote> remotes, List<ModulePattern> localOnly) {
  List<Remote> of(RepoPath path) {
    return path.coordinate()
        .filter(ignored -> !Assembly.isMadeHere(path))
        .map(coordinate -> of(coordinate.module()))
        .orElse(List.of());
  }

  /** A group that some upstream claims is never asked of the others, which may be public. */
  List<Remote> of(ModuleId module) {
    if (ModulePattern.anyMatches(localOnly, module)) {
      return List.of();
    }
    List<Remote> claiming =
        remotes.stream()
            .filter(
                remote ->
                    remote.groups().stream()
                        .anyMatch(glob -> FilenameUtils.wildcardMatch(module.group(), glob)))
            .toList();
    return claiming.isEmpty()
        ? remotes.stream().filter(remote -> remote.groups().isEmpty()).toList()
        : claiming;
  }

  /** Those that claim the folder of {@code module} only as a group's. */
  List<Remote> ofGroupAt(ModuleId module) {
    return of(new ModuleId(module.group() + "." + module.artifact(), module.artifact())).stream()
        .filter(remote -> !remote.groups().isEmpty() && !of(module).contains(remote))
        .toList();
  }
}
