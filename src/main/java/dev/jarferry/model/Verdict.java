package dev.jarferry.model;

import java.util.Locale;

/** Whether a set will run on a runtime, from best to worst. */
public enum Verdict {
  RUNS,
  /** It links, but the runtime's version of a requested library is what really runs. */
  REPLACED,
  BREAKS;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
