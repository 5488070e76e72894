package dev.jarferry.verdict;

import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.classes.Names;
import java.util.Set;

/**
 * The runtime's classes that build on its own copy of a moved library. Code that looks one up by
 * name would get an object of the wrong library, so it must not find it, just as it would not
 * without the runtime.
 */
public record LeftBehind(Fingerprint runtime, Set<String> moved) {
  public boolean includes(String className) {
    return runtime
        .supplierOf(className)
        .filter(jar -> !jar.isPlatform())
        .filter(
            jar ->
                liesInMoved(Names.packageOf(className))
                    || runtime.shape(jar, className).supertypes().stream().anyMatch(this::includes))
        .isPresent();
  }

  private boolean liesInMoved(String pkg) {
    return !pkg.isEmpty() && (moved.contains(pkg) || liesInMoved(Names.packageOf(pkg)));
  }
}
