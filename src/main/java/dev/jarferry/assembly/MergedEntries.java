package dev.jarferry.assembly;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.io.JarReader;
import dev.jarferry.io.JarWriter;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The entries that their readers collect from every jar, and that a fat jar must thus merge. */
final class MergedEntries {
  /** HOCON allows braces around a whole file, but not around a part of one. */
  private static final Pattern BRACED =
      Pattern.compile("((?:\\s++|(?:#|//).*+)*+)\\{((?s:.*))}((?:\\s++|(?:#|//).*+)*+)");

  private final Map<String, Set<String>> services = new TreeMap<>();
  private final Deque<String> references = new ArrayDeque<>();
  private @Nullable PluginCache plugins;

  /** Takes the entry if it is one to merge. Jars must come in class-path order. */
  boolean take(JarReader jar, String entry) {
    if (Entries.isService(entry)) {
      services
          .computeIfAbsent(entry, service -> new LinkedHashSet<>())
          .addAll(jar.text(entry).lines().map(String::strip).filter(s -> !s.isEmpty()).toList());
    } else if (entry.equals(Entries.REFERENCE_CONF)) {
      // Within a file the last value wins, and on a class path the first jar's.
      String text = jar.text(entry).replace("\uFEFF", "");
      Matcher braced = BRACED.matcher(text);
      references.addFirst(
          "# " + jar.name() + "\n" + (braced.matches() ? braced.replaceFirst("$1$2$3") : text));
    } else if (entry.equals(PluginCache.ENTRY)) {
      plugins = plugins == null ? new PluginCache() : plugins;
      plugins.add(jar, UnaryOperator.identity());
    } else {
      return false;
    }
    return true;
  }

  void writeTo(JarWriter out) {
    services.forEach((entry, providers) -> out.add(entry, lines(providers)));
    if (!references.isEmpty()) {
      out.add(Entries.REFERENCE_CONF, lines(references));
    }
    if (plugins != null) {
      out.add(PluginCache.ENTRY, plugins.bytes());
    }
  }

  private static byte[] lines(Collection<String> lines) {
    return (String.join("\n", lines) + "\n").getBytes(UTF_8);
  }
}
