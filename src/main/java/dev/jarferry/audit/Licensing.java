package dev.jarferry.audit;

import com.fasterxml.jackson.annotation.JsonValue;
import dev.jarferry.model.Graph;
import dev.jarferry.model.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.IOCase;

/**
 * The licences of one library. As in Maven, several are a choice, unless their words join them by
 * "AND".
 */
public record Licensing(@JsonValue List<License> stated) {
  public static final String UNKNOWN = "unknown";

  /** An SPDX id or "unknown", beside the POM's own words. */
  public record License(String spdx, String name, String url) {
    public boolean known() {
      return !spdx.equals(UNKNOWN);
    }

    /** Its id, or else the POM's words, marked as unknown. */
    public String label() {
      return known() ? spdx : UNKNOWN + " (" + words() + ")";
    }

    /** The POM's name for it, or else its address. */
    public String words() {
      return name.isEmpty() ? url : name;
    }
  }

  public static Licensing of(List<Graph.License> stated) {
    List<License> all = new ArrayList<>();
    for (Graph.License license : stated) {
      List<String> ids = Spdx.idsOf(license);
      (ids.isEmpty() ? List.of(UNKNOWN) : ids)
          .forEach(id -> all.add(new License(id, license.name(), license.url())));
    }
    return new Licensing(all.stream().distinct().toList());
  }

  /** Never empty: where nothing is stated, it is "unknown". */
  public List<String> ids() {
    return stated.isEmpty()
        ? List.of(UNKNOWN)
        : stated.stream().map(License::spdx).distinct().toList();
  }

  /** As in "EPL-2.0 OR MIT". */
  public String expression() {
    return String.join(allApply() ? " AND " : " OR ", ids());
  }

  public String words() {
    return stated.isEmpty()
        ? "none stated"
        : stated.stream().map(License::words).distinct().collect(Collectors.joining("; "));
  }

  /** Whether it cannot be had under a licence that asks only for a notice. */
  public boolean needsALook() {
    return isBoundBy(id -> !Spdx.isPermissive(id));
  }

  /** A glob for "GPL-3.0" also covers that id's endings "-only" and "-or-later". */
  boolean isDeniedBy(Policy policy) {
    return isBoundBy(
        id ->
            policy.denyLicenses().stream()
                .anyMatch(
                    glob ->
                        Stream.of(id, id.replaceFirst("-(only|or-later)$", ""))
                            .anyMatch(
                                spelling ->
                                    FilenameUtils.wildcardMatch(
                                        spelling, glob, IOCase.INSENSITIVE))));
  }

  /** An unknown licence is no way out. */
  private boolean isBoundBy(Predicate<String> unwanted) {
    return ids().stream().anyMatch(unwanted)
        && (allApply() || ids().stream().allMatch(unwanted.or(UNKNOWN::equals)));
  }

  private boolean allApply() {
    return stated.stream()
        .collect(Collectors.groupingBy(License::name, Collectors.counting()))
        .entrySet()
        .stream()
        .anyMatch(name -> name.getValue() > 1 && name.getKey().contains(" AND "));
  }
}
