package dev.jarferry.bundle;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Optional;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Says where in an altered jar the damage lies, which its digest cannot, by the checksums of its
 * own entries. That tells which of a split bundle's parts must cross again.
 *
 * @param from the offset of the first byte that may be damaged, and {@code to} that of the last
 */
record JarDamage(long from, long to) {
  /** How far the JDK's reader runs ahead of what it has used. */
  private static final int READ_AHEAD = 512;

  /** The jar is not what was signed, so it may not expand without end. */
  private static final int MAX_EXPANSION = 20;

  /** Reads up to {@code size} bytes of {@code in}. Empty unless an entry's content is damaged. */
  static Optional<JarDamage> find(InputStream in, long size) throws IOException {
    BoundedInputStream jar =
        BoundedInputStream.builder().setInputStream(in).setMaxCount(size).get();
    try (ZipInputStream zip = new ZipInputStream(jar, ISO_8859_1)) {
      long room = size * MAX_EXPANSION;
      for (long start = 0; room > 0 && zip.getNextEntry() != null; start = jar.getCount()) {
        try {
          room -= IOUtils.skip(zip, room);
        } catch (ZipException | EOFException damaged) {
          return Optional.of(new JarDamage(Math.max(0, start - READ_AHEAD), jar.getCount() - 1));
        }
      }
      return Optional.empty();
    }
  }
}
