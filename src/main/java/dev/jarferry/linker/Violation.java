package dev.jarferry.linker;

import dev.jarferry.model.CheckReport;

/**
 * Code for which all is there, and which the JVM refuses all the same.
 *
 * @param problem what is wrong with the thing that the site uses, as in "is final"
 * @param culprit the class that is not what the code was compiled against
 */
public record Violation(Linkage.Site site, String problem, Loaded culprit) {
  public CheckReport.Reference reference() {
    CheckReport.Reference use = site.reference();
    return new CheckReport.Reference(use.caller(), use.missing() + " " + problem);
  }
}
