package dev.jarferry.runtime;

import dev.jarferry.io.JarReader;
import dev.jarferry.model.Failure;
import java.nio.file.Path;
import java.util.regex.Pattern;

/** Finds the jars from which PySpark users import, as from Delta's. */
public final class PythonCode {
  private static final Pattern IMPORTABLE = Pattern.compile("\\w+\\.py|(\\w+/)+__init__\\.py");

  private PythonCode() {}

  /** Whether the jar has a module or a package that Python finds once the jar is on its path. */
  public static boolean isIn(Path jar) {
    try (JarReader reader = new JarReader(jar.toString(), jar)) {
      return reader.entries().stream()
          .anyMatch(entry -> entry.endsWith(".py") && IMPORTABLE.matcher(entry).matches());
    } catch (Failure unreadable) {
      // Python could not read it either, and whoever copies a jar reports its damage.
      return false;
    }
  }
}
