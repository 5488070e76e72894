package dev.jarferry.audit;

/** Whether a job loads a jar, from the most exposed to the least. */
public enum Exposure {
  CLASS_PATH("on the class path"),
  /** It is in the flat list, but the runtime's jar of the same library loads first. */
  HIDDEN("hidden by the runtime"),
  STORED("only stored");

  private final String words;

  Exposure(String words) {
    this.words = words;
  }

  public String words() {
    return words;
  }
}
