package dev.jarferry.bundle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.testing.Crossing;
import dev.jarferry.testing.Outcome;
import dev.jarferry.testing.Processes;
import dev.jarferry.testing.TestFiles;
import dev.jarferry.testing.TestMirror;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands that carry files, on a machine that is short of disk, memory or permissions. */
class ScarcityIT {
  private static final String ON_A_SMALL_DISK =
      """
      mount -t tmpfs -o size=1m none "$0" && "$@"
      status=$?
      cp -a "$0" "$0.left"
      exit $status
      """;

  /** Where no namespace can be made, a limit on the size of files fails the same writes. */
  private static final String WITH_SMALL_FILES =
      """
      (ulimit -f 1000 && "$@")
      status=$?
      cp -a "$0" "$0.left"
      exit $status
      """;

  @TempDir Path folder;
  private Crossing gap;
  private Path disk;
  private Path left;

  @BeforeEach
  void setUp() {
    gap = new Crossing(folder);
    disk = folder.resolve("disk");
    left = folder.resolve("disk.left");
    DurableFiles.createFolders(disk);
  }

  @Test
  void aFullDiskFailsAnExportAndLeavesNoPartOfIt() {
    lockALargeSet(2_000_000);
    onAFullDisk(
            gap.connected.command(
                "export", "etl", "-o", disk.resolve("etl.tar"), "--split", "1500K"))
        .exitedWith(1, "cannot write " + disk.resolve("etl.tar.001"), "free space");
    assertThat(left).isEmptyDirectory();
  }

  @Test
  void aFullDiskFailsAnImportAndTheNextCompletes() {
    lockALargeSet(2_000_000);
    Path bundle = gap.export("etl");
    onAFullDisk(TestMirror.closed(disk).command("import", bundle, "--key", gap.key))
        .exitedWith(1, "cannot write", "big-1.jar");
    TestMirror after = TestMirror.closed(left);
    assertThat(after.contents()).isEmpty();
    after.run("import", bundle, "--key", gap.key).succeeded();
  }

  @Test
  void aFullDiskFailsAnInstallBeforeAnyJarShows() {
    lockALargeSet(2_000_000);
    onAFullDisk(gap.closed.command("install", gap.export("etl"), "--to", disk))
        .exitedWith(1, "cannot write", "big-1.jar");
    assertThat(TestFiles.digests(left)).containsOnlyKeys(".jarferry.lock");
  }

  @Test
  void aBundleLargerThanTheHeapCrossesWithNoTemporaryFolderAndAStrictUmask() throws IOException {
    lockALargeSet(48_000_000);
    Path bundle = folder.resolve("etl.tar");
    for (List<String> command :
        List.of(
            gap.connected.command("export", "etl", "-o", bundle),
            gap.closed.command("import", bundle),
            gap.closed.command("install", bundle, "--to", gap.cluster))) {
      ProcessBuilder builder = new ProcessBuilder("sh", "-c", "umask 077 && exec \"$@\"", "sh");
      builder.command().addAll(command);
      builder
          .environment()
          .put("JARFERRY_OPTS", "-Xmx24m -Djava.io.tmpdir=" + folder.resolve("absent"));
      Processes.run(builder, "").succeeded();
    }
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(gap.cluster)))
        .isEqualTo("rwxr-xr-x");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(gap.cluster.resolve("big-1.jar"))))
        .isEqualTo("rw-r--r--");
  }

  private void lockALargeSet(int bytes) {
    gap.upstream.module("big:1").size(bytes).publish();
    gap.revisions.add("etl", "small:1", "big:1");
  }

  private Outcome onAFullDisk(List<String> command) {
    boolean canMount =
        Processes.run(folder, "sh", "-c", "unshare -rm mount -t tmpfs none disk").status() == 0;
    List<String> shell =
        canMount
            ? List.of("unshare", "-rm", "sh", "-c", ON_A_SMALL_DISK)
            : List.of("sh", "-c", WITH_SMALL_FILES);
    return Processes.run(
        folder, Stream.of(shell, List.of(disk.toString()), command).flatMap(List::stream).toList());
  }
}
