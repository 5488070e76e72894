package dev.jarferry.app.transfer;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.PerSet;
import dev.jarferry.model.DaemonSettings;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Location;
import dev.jarferry.model.Progress;
import dev.jarferry.model.SetName;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Imports a bundle that has reached the daemon, and installs its jars if the settings say so. */
public final class ReceiveBundle {
  private final Mirror mirror;

  /** {@code installed} is there if the settings had its jars installed. */
  public record Result(
      PerSet<ImportBundle.Result> imported, @Nullable PerSet<InstallBundle.Result> installed) {}

  public ReceiveBundle(Mirror mirror) {
    this.mirror = mirror;
  }

  public Result run(Path bundle, boolean allowOlder, Progress progress) {
    PerSet<ImportBundle.Result> imported =
        new ImportBundle(mirror)
            .importBundle(new ImportBundle.Request(bundle, null, allowOlder), progress);
    DaemonSettings settings = mirror.settings().daemon();
    Location folder = settings.installTo();
    List<SetName> chosen =
        imported.sets().stream()
            .map(ImportBundle.Result::bundle)
            .filter(summary -> !summary.jars().isEmpty())
            .map(BundleSummary::set)
            .filter(set -> settings.installSets().isEmpty() || settings.installSets().contains(set))
            .toList();
    if (folder == null || chosen.isEmpty()) {
      return new Result(imported, null);
    }
    try {
      return new Result(
          imported,
          new InstallBundle(mirror)
              .install(
                  new InstallBundle.Request(bundle, chosen, folder, null, false, false), progress));
    } catch (Failure failure) {
      throw failure.at(
          chosen.stream().map(set -> "set \"" + set + "\"").collect(Collectors.joining(", "))
              + " was imported, but not installed");
    }
  }
}
