package dev.jarferry.app;

import dev.jarferry.model.Lock;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.model.evidence.Completeness;
import dev.jarferry.model.evidence.EvidenceKind;
import dev.jarferry.resolve.LockedClosure;
import dev.jarferry.runtime.RuntimeIndex;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.store.Store;
import java.util.List;
import java.util.Optional;

/** Finds the required jars that an earlier jarferry left out of a revision. It needs no network. */
public record MissingJars(Store store) {
  /** Empty if the revision is whole. */
  public Optional<Notice> notice(Lock lock) {
    List<String> lacking =
        isKnownWhole(lock)
            ? List.of()
            : LockedClosure.lacking(
                lock,
                new Runtimes(store.folder())
                    .indexOf(lock)
                    .map(RuntimeIndex::java)
                    .orElse(Runtime.version().feature()),
                store.repository());
    if (lacking.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        Notice.of(
            "revision %d of set \"%s\" lacks %s, which its POMs require at run time"
                .formatted(lock.revision(), lock.set(), String.join(", ", lacking)),
            store.locks().isImported(lock.set()) ? "where the set was made, run " : "mend it with ",
            Operation.UPDATE.on(lock.set())));
  }

  /** Warns, or else records that the revision is whole, so that its POMs are read only once. */
  public void warnOrRecord(Lock lock, Progress progress) {
    if (!isKnownWhole(lock)) {
      notice(lock)
          .ifPresentOrElse(
              progress::warn,
              () ->
                  store.change(
                      () ->
                          store
                              .evidence()
                              .add(lock, EvidenceKind.COMPLETENESS, Completeness.WHOLE)));
    }
  }

  private boolean isKnownWhole(Lock lock) {
    return store
        .evidence()
        .find(lock, EvidenceKind.COMPLETENESS)
        .filter(Completeness::whole)
        .isPresent();
  }
}
