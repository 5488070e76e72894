package dev.jarferry.assembly;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.eed3si9n.jarjar.ScalaClassReader;
import com.eed3si9n.jarjarabrams.scalasig.ScalaSigClassVisitor;
import dev.jarferry.io.JarReader;
import dev.jarferry.io.JarReader.Versioned;
import dev.jarferry.io.JarWriter;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Progress;
import dev.jarferry.store.Staging;
import dev.jarferry.verdict.Relocation;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.Manifest;
import java.util.regex.Pattern;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.commons.ClassRemapper;

/** Rewrites the jars of a flat list for a relocation. */
public final class Relocator {
  private static final Pattern NAMES_CLASSES = Pattern.compile("[^/]+\\.conf|META-INF/services/.+");

  private final Staging staging;
  private final MadeJars made;
  private final PackageMover mover;

  private Relocator(Staging staging, MadeJars made, PackageMover mover) {
    this.staging = staging;
    this.made = made;
    this.mover = mover;
  }

  /** The flat list after the relocation. A jar that names nothing moved stays as it is. */
  public static List<Jar> apply(
      Relocation relocation, List<Jar> jars, Staging staging, MadeJars made, Progress progress) {
    progress.step("relocating");
    List<String> entries = new ArrayList<>();
    for (Jar jar : jars) {
      try (JarReader reader = new JarReader(jar.file(), staging.locate(jar.path()))) {
        reader.entries().forEach(entry -> entries.add(Versioned.of(entry).name()));
      }
    }
    Relocator relocator =
        new Relocator(staging, made, new PackageMover(relocation.packages(), entries));
    List<Jar> result = new ArrayList<>();
    for (Jar jar : jars) {
      result.add(relocator.relocate(jar));
      progress.advance(result.size(), jars.size());
    }
    return result;
  }

  private Jar relocate(Jar jar) {
    try (JarReader in = new JarReader(jar.file(), staging.locate(jar.path()))) {
      List<String> entries =
          in.entries().stream()
              .filter(entry -> !Entries.describesOriginal(entry))
              .sorted()
              .toList();
      boolean moves = entries.stream().anyMatch(entry -> mover.moves(Versioned.of(entry).name()));
      // The runtime's copy of a provided jar loads, whatever is done to ours.
      if (!moves
          && (jar.provided()
              || entries.stream().allMatch(entry -> rewritten(in, entry).isEmpty()))) {
        return jar;
      }
      Path file = staging.scratch();
      try (JarWriter out = new JarWriter(file)) {
        out.manifest(manifest(in));
        for (String entry : entries) {
          Versioned versioned = Versioned.of(entry);
          String name = versioned.entryFor(mover.entry(versioned.name()));
          rewritten(in, entry)
              .ifPresentOrElse(
                  bytes -> out.add(name, bytes),
                  () -> out.add(name, bytes -> in.copy(entry, bytes)));
        }
      }
      return made.rewritten(jar, file);
    }
  }

  /** Without its sections, which hold the digests of a signature and name the old packages. */
  private Manifest manifest(JarReader in) {
    Manifest manifest = in.manifest();
    manifest.getEntries().clear();
    manifest
        .getMainAttributes()
        .computeIfPresent(Attributes.Name.MAIN_CLASS, (key, main) -> mover.text(main.toString()));
    return manifest;
  }

  /** An entry's new content; empty if neither that nor the name of a service changes. */
  private Optional<byte[]> rewritten(JarReader in, String entry) {
    int before = mover.changes();
    byte[] bytes;
    if (Entries.isClass(entry)) {
      bytes = rewriteClass(in, entry);
    } else if (NAMES_CLASSES.matcher(entry).matches()) {
      mover.entry(entry);
      bytes = mover.text(new String(in.bytes(entry), ISO_8859_1)).getBytes(ISO_8859_1);
    } else if (entry.equals(PluginCache.ENTRY)) {
      PluginCache plugins = new PluginCache();
      plugins.add(in, mover::text);
      bytes = plugins.bytes();
    } else {
      return Optional.empty();
    }
    return mover.changes() == before ? Optional.empty() : Optional.of(bytes);
  }

  private byte[] rewriteClass(JarReader in, String entry) {
    byte[] original = in.bytes(entry);
    ClassWriter writer = new ClassWriter(0);
    try {
      new ScalaClassReader(original)
          .accept(
              new ScalaSigClassVisitor(
                  new ClassRemapper(writer, mover),
                  name -> scala.Option.apply(mover.scalaPackage(name).orElse(null))));
      return writer.toByteArray();
    } catch (RuntimeException malformed) {
      throw in.damaged(entry, malformed);
    }
  }
}
