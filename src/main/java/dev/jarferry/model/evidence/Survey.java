package dev.jarferry.model.evidence;

import dev.jarferry.model.Graph;
import dev.jarferry.model.Library;
import dev.jarferry.model.RepoPath;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What was learnt by opening a revision's jars, so that each is opened once. A rewritten jar stands
 * under its original.
 */
public record Survey(SortedMap<RepoPath, Facts> jars) {
  /**
   * What is known of one jar.
   *
   * @param licenses as its POM states or inherits them
   * @param runtime the same library in the set's runtime, for a jar of the flat list
   * @param unreadable whether it could not be opened, so that more may be embedded
   */
  public record Facts(
      List<Graph.License> licenses,
      List<Embedded> embedded,
      @Nullable RuntimeCopy runtime,
      boolean unreadable) {
    public Facts {
      licenses = List.copyOf(licenses);
      embedded = List.copyOf(embedded);
    }
  }

  /** A library inside a jar, with the licences that its own POM there states. */
  public record Embedded(Library library, List<Graph.License> licenses) {
    public Embedded {
      Objects.requireNonNull(library);
      licenses = List.copyOf(licenses);
    }
  }

  /** It {@code hides} the set's jar unless that was relocated. */
  public record RuntimeCopy(String version, boolean hides) {}

  public Survey {
    jars = new TreeMap<>(jars);
  }

  public static Optional<Facts> of(RepoPath jar, Dossier evidence) {
    return evidence.find(EvidenceKind.SURVEY).map(survey -> survey.jars.get(jar));
  }

  /** A jar's bytes never change, so what was learnt first holds. */
  Survey and(Survey later) {
    SortedMap<RepoPath, Facts> all = new TreeMap<>(later.jars);
    all.putAll(jars);
    return new Survey(all);
  }
}
