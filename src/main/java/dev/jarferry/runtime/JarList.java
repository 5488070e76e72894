package dev.jarferry.runtime;

import dev.jarferry.io.TextFiles;
import dev.jarferry.model.Failure;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Reads the names of jars from whatever listed them: ls, a class path, or the Spark UI. */
public final class JarList {
  private static final int MAX_JARS = 5000;

  private static final Pattern SEPARATOR = Pattern.compile("[^\\w.+~@-]+");

  private JarList() {}

  public static List<JarName> read(Path file) {
    List<JarName> names =
        SEPARATOR
            .splitAsStream(TextFiles.read(file))
            .filter(word -> word.length() <= 255 && word.matches("(?i)[^.].*\\.jar"))
            .map(JarName::parse)
            .distinct()
            .toList();
    if (names.isEmpty()) {
      throw Failure.invalid(
          file.getFileName() + " names no jar",
          "save the output of ls $SPARK_HOME/jars on the cluster in it");
    }
    if (names.size() > MAX_JARS) {
      throw new Failure(
          Failure.Code.TOO_LARGE,
          file.getFileName() + " names more than " + MAX_JARS + " jars",
          "list only the jars on Spark's class path");
    }
    return names;
  }
}
