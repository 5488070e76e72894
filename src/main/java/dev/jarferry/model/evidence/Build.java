package dev.jarferry.model.evidence;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/**
 * One build whose downloads a recorded revision holds.
 *
 * @param at when it was recorded, as an ISO instant
 * @param project the name of its folder
 * @param command without secrets
 * @param files how many it fetched
 */
public record Build(String at, String project, String command, int files, SecondRun secondRun) {
  /**
   * What stands behind the claim that the build needs nothing else. A failed one records nothing.
   */
  public enum SecondRun {
    PASSED("it passed again with only these files and no network"),
    UNCONFINED(
        "it passed again with only these files, but with no sandbox to keep it off the network"),
    SKIPPED("the second run was skipped, so it is not known to pass with only these files");

    private final String claim;

    SecondRun(String claim) {
      this.claim = claim;
    }

    public String claim() {
      return claim;
    }
  }

  public Build {
    at = Instant.parse(at).toString();
    requireNonNull(project);
    requireNonNull(command);
    requireNonNull(secondRun);
  }

  public boolean proven() {
    return secondRun == SecondRun.PASSED;
  }

  public LocalDate day() {
    return LocalDate.ofInstant(time(), ZoneOffset.UTC);
  }

  public String describe() {
    return "\"%s\" in %s, on %s: %s".formatted(command, project, day(), secondRun.claim());
  }

  Instant time() {
    return Instant.parse(at);
  }
}
