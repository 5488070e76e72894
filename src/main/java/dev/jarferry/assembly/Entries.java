package dev.jarferry.assembly;

import java.util.regex.Pattern;

/** Tells the entries of a jar that need special care by their names. */
final class Entries {
  static final String SERVICES = "META-INF/services/";
  static final String REFERENCE_CONF = "reference.conf";

  private static final Pattern STALE =
      Pattern.compile(
          "(?i)META-INF/([^/]+\\.(SF|DSA|RSA|EC)|SIG-[^/]+|INDEX\\.LIST|MANIFEST\\.MF)"
              + "|(META-INF/versions/\\d+/)?module-info\\.class");
  private static final Pattern LEGAL =
      Pattern.compile(
          "(?i)(?<![a-z])(licen[sc]es?|notices?|copying|copyright|third-?party|about\\.html"
              + "|dependencies$|[al]?gpl|asl2|al2)(?![a-z])");

  private static final Pattern TOP_LEVEL_TEXT =
      Pattern.compile("(?i)(META-INF/)?[^/.]+(\\.\\d+)*(\\.(txt|md|html?))?");

  private Entries() {}

  /** Whether it describes the jar as it was: its manifest, signatures, index or module. */
  static boolean describesOriginal(String entry) {
    return STALE.matcher(entry).matches();
  }

  static boolean isService(String entry) {
    return entry.startsWith(SERVICES) && entry.indexOf('/', SERVICES.length()) < 0;
  }

  static boolean isClass(String entry) {
    return entry.endsWith(".class");
  }

  /** Whether it is prose about its whole jar, as opposed to a resource such as license.key. */
  static boolean isTopLevelText(String entry) {
    return TOP_LEVEL_TEXT.matcher(entry).matches();
  }

  /** Whether it looks like a licence or a notice. */
  static boolean isLegal(String entry) {
    return !isClass(entry) && !isService(entry) && LEGAL.matcher(entry).find();
  }
}
