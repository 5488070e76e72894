package dev.jarferry.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.testing.Processes;
import dev.jarferry.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SandboxTest {
  @TempDir Path temp;

  @BeforeEach
  void needsBubblewrap() {
    Processes.assumeInstalled("bwrap");
  }

  @Test
  void whatIsHiddenStaysHiddenInsideAFolderThatIsShown() {
    TestFiles.write(temp.resolve("open"), "open\n");
    Path password = TestFiles.write(temp.resolve("password"), "secret\n");
    TestFiles.write(temp.resolve("data/key"), "secret\n");
    try (Sandbox sandbox = Sandbox.confined(List.of(password, temp.resolve("data")))) {
      sandbox.show(temp);

      assertThat(
              run(
                  sandbox,
                  "cd " + temp + "; cat open password data/key; touch new && echo written"))
          .isEqualTo("open\n");
    }
  }

  @Test
  void aLinkInsideAShownFolderCanBeShownAsJavaHomesOftenAre() throws IOException {
    Path real = TestFiles.write(temp.resolve("opt/jdk/release"), "17").getParent();
    Path link =
        Files.createSymbolicLink(Files.createDirectory(temp.resolve("jvm")).resolve("java"), real);
    try (Sandbox sandbox = Sandbox.confined(List.of())) {
      sandbox.show(link.getParent());
      sandbox.show(link);

      assertThat(run(sandbox, "cat " + link + "/release")).isEqualTo("17");
    }
  }

  @Test
  void aLinkThatAProgramLeavesIsNotFollowed() {
    Path password = TestFiles.write(temp.resolve("password"), "secret");
    try (Sandbox sandbox = Sandbox.confined(List.of(password))) {
      run(
          sandbox,
          "mkdir logs; touch logs/plain; ln -s "
              + password
              + " logs/link; ln -s "
              + temp
              + " folder");

      assertThat(sandbox.filesLeft("logs"))
          .containsExactly(sandbox.scratch().resolve("logs/plain"));
      assertThat(sandbox.filesLeft("folder/password")).isEmpty();
    }
  }

  @Test
  void closingEndsWhatStillRunsAndRemovesTheScratchFolder() {
    Sandbox sandbox = Sandbox.confined(List.of());
    Sandbox.Running endless = sandbox.start(List.of("sleep", "600"), Map.of(), sandbox.scratch());
    assertThat(endless.await(Duration.ofMillis(50))).isFalse();

    sandbox.close();

    assertThat(endless.process().isAlive()).isFalse();
    assertThat(sandbox.scratch()).doesNotExist();
  }

  private static String run(Sandbox sandbox, String script) {
    Sandbox.Running running =
        sandbox.start(List.of("sh", "-c", script), Map.of(), sandbox.scratch());
    assertThat(running.await(Duration.ofMinutes(1))).isTrue();
    return TestFiles.text(running.out());
  }
}
