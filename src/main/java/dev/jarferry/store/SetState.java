package dev.jarferry.store;

import dev.jarferry.io.Json;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a set's revision files alone do not say. A set that was only ever synced has no such file.
 *
 * @param current the revision in force, if an older one was imported over the newest
 * @param last the highest number ever used, which outlives the set so that none is used twice
 */
record SetState(int format, boolean imported, @Nullable Integer current, int last) {
  private static final int FORMAT = 1;

  static SetState of(boolean imported, @Nullable Integer current, int last) {
    return new SetState(FORMAT, imported, current, last);
  }

  static SetState in(Path file) {
    return Files.exists(file) ? Json.read(file, SetState.class, FORMAT) : of(false, null, 0);
  }
}
