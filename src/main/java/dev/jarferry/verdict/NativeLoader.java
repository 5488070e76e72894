package dev.jarferry.verdict;

import dev.jarferry.io.JarReader;
import dev.jarferry.io.Resources;
import dev.jarferry.runtime.classes.ClassShape;
import dev.jarferry.runtime.classes.Names;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Code that loads native libraries and expects to be moved. It keeps its own name in a disguise
 * that no relocation recognises, such as {@code a!b!Loader}, and so learns which prefix it has been
 * given. It then looks for each library under a name with that prefix, from which the library
 * learns the new names of its classes.
 *
 * @param family the package below which its libraries' classes lie
 * @param folders where it looks for the libraries
 */
record NativeLoader(JarReader jar, String family, List<String> folders) {
  private static final Pattern DISGUISED =
      Pattern.compile("(\\w++([^\\w\\s./$-])\\w++)(?:\\2\\w++)++");

  static Optional<NativeLoader> in(JarReader jar, String className) {
    String entry = className + ".class";
    List<String> constants;
    try {
      constants = Resources.constantsOf(ClassShape.reader(jar.bytes(entry)));
    } catch (IllegalArgumentException | IndexOutOfBoundsException malformed) {
      throw jar.damaged(entry, malformed);
    }
    for (String constant : constants) {
      Matcher name = DISGUISED.matcher(constant);
      if (name.matches() && className.endsWith(constant.replace(name.group(2), "/"))) {
        String family =
            className.substring(0, className.length() - constant.length() + name.end(1));
        return Optional.of(
            new NativeLoader(
                jar, family, constants.stream().filter(text -> text.endsWith("/")).toList()));
      }
    }
    return Optional.empty();
  }

  boolean serves(String name) {
    return Names.isWithin(name, family);
  }
}
