package dev.jarferry.review;

import java.util.List;
import java.util.Locale;

/**
 * One row of the decision.
 *
 * @param lines the few most important facts behind the headline
 * @param section where the details are
 */
public record Point(String title, Tone tone, String headline, List<String> lines, String section) {
  /** From best to worst. Each has a word, since a print may have no colour. */
  public enum Tone {
    PLAIN(""),
    GOOD("Fine"),
    UNCHECKED("Unproven"),
    LOOK("Look"),
    BAD("Alert");

    private final String word;

    Tone(String word) {
      this.word = word;
    }

    public String word() {
      return word;
    }

    public String style() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
