package dev.jarferry.app.transfer;

import dev.jarferry.advisory.Advisories;
import dev.jarferry.app.Mirror;
import dev.jarferry.bundle.BundleFolder;
import dev.jarferry.bundle.Grounds;
import dev.jarferry.io.Lazy;
import dev.jarferry.model.Lock;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetName;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the exports that can be offered for download. */
public final class ListBundles {
  private final Path root;
  private final BundleFolder folder;
  private final Lazy<List<BundleFolder.Export>> exports;
  private final Lazy<Grounds> grounds;

  /** It reads the folder once, so make one for each request. */
  public ListBundles(Mirror mirror) {
    this.root = mirror.store().folder().bundles();
    this.folder = new BundleFolder(mirror.store());
    this.exports = Lazy.of(folder::list);
    this.grounds =
        Lazy.of(
            () -> Grounds.of(mirror.settings().policy(), Advisories.in(mirror.store().folder())));
  }

  /** The bundles of a set's stored revisions, the newest first. */
  public Stream<BundleFolder.Bundle> of(SetName set) {
    return folder.of(set, exports.get());
  }

  /** The whole bundle that an export of {@code lock} would write now, if it is there. */
  public Optional<BundleFolder.Export> current(Lock lock) {
    return folder.current(lock, grounds);
  }

  /** Where the export of this name lies, if there is one. */
  public Path locate(String name) {
    return root.resolve(new RepoPath(name).value());
  }
}
