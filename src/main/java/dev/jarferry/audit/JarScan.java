package dev.jarferry.audit;

import dev.jarferry.io.JarReader;
import dev.jarferry.io.Poms;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Graph;
import dev.jarferry.model.Library;
import dev.jarferry.model.evidence.Survey.Embedded;
import dev.jarferry.runtime.JarName;
import dev.jarferry.runtime.classes.Names;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.utils.SeekableInMemoryByteChannel;

/**
 * What one jar holds.
 *
 * @param libraries those whose Maven metadata is in it, or in a jar directly inside it
 * @param packages those of its classes
 */
record JarScan(List<Embedded> libraries, Set<String> packages, boolean unreadable) {
  private static final Pattern METADATA =
      Pattern.compile("(?:.*/)?META-INF/maven/.+/pom\\.properties");
  private static final Pattern PART = Pattern.compile("[\\w.+~-]{1,256}");

  static JarScan of(Path file) {
    try (JarReader jar = new JarReader(file.toString(), file)) {
      List<Embedded> libraries = new ArrayList<>();
      Set<String> packages = new HashSet<>();
      boolean unreadable = false;
      for (String entry : jar.entries()) {
        if (entry.endsWith(".class")) {
          packages.add(Names.packageOf(entry));
        } else if (entry.endsWith(".jar")) {
          unreadable |= !jar.fitsInMemory(entry) || !addNested(jar.bytes(entry), libraries);
        } else {
          library(
                  entry,
                  name ->
                      jar.has(name) && jar.size(name) <= Poms.MAX_BYTES
                          ? jar.bytes(name)
                          : new byte[0])
              .ifPresent(libraries::add);
        }
      }
      SortedMap<String, Embedded> once = new TreeMap<>();
      libraries.forEach(found -> once.putIfAbsent(found.library().toString(), found));
      return new JarScan(List.copyOf(once.values()), packages, unreadable);
    } catch (Failure notAJar) {
      return new JarScan(List.of(), Set.of(), true);
    }
  }

  /** What a jar is that no repository has named: by its metadata, or else by its file's name. */
  Library identity(String fileName) {
    // A jar that was relocated here is audited as its original.
    JarName name = JarName.parse(fileName.replaceFirst("-shaded-\\p{XDigit}{8,}\\.jar$", ".jar"));
    return libraries.stream()
        .map(Embedded::library)
        .filter(
            library ->
                fileName.contains(library.artifact() + "-" + library.version())
                    || library.artifact().equals(name.artifact()))
        .max(Comparator.comparing(library -> library.artifact().length()))
        .orElse(new Library(name.group(), name.artifact(), name.version()));
  }

  /** The libraries in it other than itself. */
  List<Embedded> besides(Library self) {
    return libraries.stream().filter(found -> !found.library().equals(self)).toList();
  }

  private static boolean addNested(byte[] content, List<Embedded> libraries) {
    try (ZipFile zip =
        ZipFile.builder().setSeekableByteChannel(new SeekableInMemoryByteChannel(content)).get()) {
      for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
        library(entry.getName(), name -> bytes(zip, name)).ifPresent(libraries::add);
      }
      return true;
    } catch (IOException | UncheckedIOException notAJar) {
      return false;
    }
  }

  private static byte[] bytes(ZipFile zip, String name) {
    ZipArchiveEntry entry = zip.getEntry(name);
    try (InputStream in =
        entry == null ? InputStream.nullInputStream() : zip.getInputStream(entry)) {
      return in.readNBytes(Poms.MAX_BYTES);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** {@code content} gives no bytes for an entry that is not there. */
  private static Optional<Embedded> library(String entry, Function<String, byte[]> content) {
    if (!entry.endsWith("pom.properties") || !METADATA.matcher(entry).matches()) {
      return Optional.empty();
    }
    Properties stated = new Properties();
    try {
      stated.load(new ByteArrayInputStream(content.apply(entry)));
    } catch (IOException | IllegalArgumentException notProperties) {
      return Optional.empty();
    }
    List<String> parts =
        Stream.of("groupId", "artifactId", "version")
            .map(key -> stated.getProperty(key, "").strip())
            .toList();
    if (!parts.stream().allMatch(PART.asMatchPredicate())) {
      return Optional.empty();
    }
    byte[] pom = content.apply(entry.replaceFirst("properties$", "xml"));
    List<Graph.License> licenses =
        new String(pom, StandardCharsets.ISO_8859_1).contains("<license>")
            ? Poms.read(() -> new ByteArrayInputStream(pom))
                .map(Licenses::statedIn)
                .orElse(List.of())
            : List.of();
    return Optional.of(
        new Embedded(new Library(parts.get(0), parts.get(1), parts.get(2)), licenses));
  }
}
