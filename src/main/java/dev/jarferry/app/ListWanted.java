package dev.jarferry.app;

import static java.util.Comparator.comparing;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Miss;
import dev.jarferry.store.Origins;
import dev.jarferry.store.Store;
import dev.jarferry.store.WantedFile;
import java.util.List;

/** Names the versions that clients asked for, ready to become a set. */
public final class ListWanted {
  private final Store store;

  public record Wanted(List<Miss> wanted) {}

  public record Pulled(List<Coordinate> pulled) {}

  public ListWanted(Mirror mirror) {
    this.store = mirror.store();
  }

  /** What they did not get, and would not get now. */
  public Wanted missed() {
    return new Wanted(new WantedFile(store).unsatisfied());
  }

  /** The libraries that were pulled through for them. Parents and BOMs come along with these. */
  public Pulled pulled() {
    return new Pulled(
        new Origins(store.folder())
            .pulled().stream()
                .filter(version -> store.repository().has(version.jar()))
                .sorted(comparing(Coordinate::toString))
                .toList());
  }
}
