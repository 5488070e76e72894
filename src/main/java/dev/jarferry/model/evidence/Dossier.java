package dev.jarferry.model.evidence;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** All the evidence about one revision. */
public final class Dossier {
  public static final Dossier EMPTY = new Dossier(Map.of());

  private final Map<EvidenceKind<?>, Object> byKind;

  private Dossier(Map<EvidenceKind<?>, Object> byKind) {
    this.byKind = byKind;
  }

  public <T> Optional<T> find(EvidenceKind<T> kind) {
    return Optional.ofNullable(byKind.get(kind)).map(kind.type()::cast);
  }

  public <T> Dossier with(EvidenceKind<T> kind, T content) {
    Map<EvidenceKind<?>, Object> more = new HashMap<>(byKind);
    more.put(kind, content);
    return new Dossier(more);
  }
}
