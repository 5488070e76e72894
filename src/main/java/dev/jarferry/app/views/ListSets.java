package dev.jarferry.app.views;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Failure;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.model.Verdict;
import dev.jarferry.store.Store;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Says where each set stands. One set's damaged file does not hide the others. */
public final class ListSets {
  private final Store store;

  public record Result(List<Summary> sets) {}

  /** The numbers are those of the current revision, and 0 without one. */
  public record Summary(
      SetName name,
      State state,
      int revision,
      int packages,
      int jars,
      long size,
      @Nullable Verdict verdict,
      @Nullable String problem) {}

  public enum State {
    SYNCED,
    /** Its file was edited after the last sync. */
    CHANGED,
    UNSYNCED,
    IMPORTED,
    /** Its file or its lock cannot be read. */
    INVALID;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  public ListSets(Mirror mirror) {
    this.store = mirror.store();
  }

  public Result run() {
    return new Result(store.setNames().stream().map(this::summarize).toList());
  }

  public Summary summarize(SetName set) {
    try {
      Optional<SetDefinition> file =
          store.locks().isImported(set) ? Optional.empty() : store.sets().find(set);
      return store
          .locks()
          .current(set)
          .map(
              lock -> {
                State state =
                    file.isEmpty()
                        ? State.IMPORTED
                        : file.get().portable().equals(lock.definition())
                            ? State.SYNCED
                            : State.CHANGED;
                return new Summary(
                    set,
                    state,
                    lock.revision(),
                    lock.definition().packages().size(),
                    lock.jars().size(),
                    lock.size(),
                    lock.verdict().orElse(null),
                    null);
              })
          .orElseGet(
              () ->
                  new Summary(
                      set,
                      State.UNSYNCED,
                      0,
                      file.map(found -> found.packages().size()).orElse(0),
                      0,
                      0,
                      null,
                      null));
    } catch (Failure failure) {
      return new Summary(set, State.INVALID, 0, 0, 0, 0, null, failure.describe());
    }
  }
}
