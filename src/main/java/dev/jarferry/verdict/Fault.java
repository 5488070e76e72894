package dev.jarferry.verdict;

import dev.jarferry.linker.Linkage.Site;
import dev.jarferry.linker.Violation;
import dev.jarferry.model.CheckReport.Reference;
import dev.jarferry.runtime.JarName;
import dev.jarferry.verdict.Cause.Conflict;
import org.jspecify.annotations.Nullable;

/**
 * Something that does not link, with the library that is to blame.
 *
 * @param isViolation whether all is there, and a rule of the JVM forbids the use
 */
record Fault(
    Site site,
    Reference reference,
    boolean isViolation,
    Kind kind,
    JarName library,
    @Nullable Conflict conflict) {
  enum Kind {
    /** The set has the right version of a library, and the runtime hides it. */
    HIDDEN,
    /** The code counts on the runtime for a library, and was built against another version. */
    MISSING,
    /** The same, for a library that the code's POM calls optional. */
    OPTIONAL,
    /** Resolution chose a version that another of the set's jars cannot use. */
    MISMATCH,
    EXCLUDED,
    /** The runtime loads every provider of a service, and one of them cannot be loaded. */
    PROVIDER,
    /** Nobody has the class. The library is then the one that needs it. */
    ABSENT
  }

  Fault(Site site, Kind kind, JarName library, @Nullable Conflict conflict) {
    this(site, site.reference(), false, kind, library, conflict);
  }

  Fault(Site site, Kind kind, JarName library) {
    this(site, kind, library, null);
  }

  Fault as(Violation violation) {
    return new Fault(site, violation.reference(), true, kind, library, conflict);
  }

  /** The modules of one release, such as x-core and x-api, make one cause. */
  String cause() {
    return kind
        + " "
        + (library.version().isEmpty() ? library : library.stem() + " " + library.version());
  }
}
