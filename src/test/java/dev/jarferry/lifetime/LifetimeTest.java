package dev.jarferry.lifetime;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * After each random step {@code fsck} is right, every current revision resolves, and the cluster's
 * folder has exactly the jars of the revisions that were not given up. {@code -Dlifetime.seeds=200}
 * looks further, and {@code lifetime.first} is the seed to begin with.
 */
class LifetimeTest {
  private static final int STEPS = 40;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("lifetime.seeds", 2))
        .map(seed -> seed + Integer.getInteger("lifetime.first", 1));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void whateverHappensEverySetStaysWhole(int seed, @TempDir Path folder) {
    World world = new World(folder, seed);
    try {
      for (int step = 0; step < STEPS; step++) {
        world.step();
      }
    } catch (AssertionError e) {
      throw new AssertionError(e.getMessage() + "\nafter\n" + String.join("\n", world.story), e);
    }
  }
}
