package dev.jarferry.bundle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.model.Failure;
import dev.jarferry.model.Progress;
import dev.jarferry.signing.SigningKey;
import dev.jarferry.store.Store;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes a bundle in one pass. The lock knows every digest, so the list is signed first, and each
 * file is checked against it while it is copied.
 */
public final class BundleWriter {
  private static final FileTime FIXED_TIME = FileTime.from(Instant.parse("2020-01-01T00:00:00Z"));

  /** The tar stream hands on 512 bytes at a time. */
  private static final int BUFFER_BYTES = 256 * 1024;

  private final Manifest manifest;
  private final List<Entry> entries = new ArrayList<>();

  public BundleWriter(Cargo cargo, Store store, SigningKey key) {
    manifest = cargo.manifest(key.publicKey().id(), store.locks());
    List<Entry> listed = cargo.entries(manifest, store.repository());
    Layout.requireWithinLimits(listed.size(), cargo.lock().size());
    byte[] sums = Checksums.render(listed);
    entries.add(new Entry.Document(Layout.SUMS, sums));
    entries.add(new Entry.Document(Layout.SIGNATURE, key.sign(sums)));
    entries.addAll(listed);
  }

  public Manifest manifest() {
    return manifest;
  }

  /** Writes {@code target} or its parts, whole or not at all, and returns their paths. */
  public List<Path> write(Path target, @Nullable PartSize split, Progress progress) {
    progress.step("exporting");
    try (PartsOutput parts = new PartsOutput(target, split)) {
      OutputStream kept = CloseShieldOutputStream.wrap(parts);
      boolean gzip = target.toString().matches("(?is).*\\.(tar\\.gz|tgz)");
      OutputStream out = gzip ? new GZIPOutputStream(kept, BUFFER_BYTES) : kept;
      try (TarArchiveOutputStream tar =
          new TarArchiveOutputStream(new BufferedOutputStream(out, BUFFER_BYTES), UTF_8.name())) {
        tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
        tar.setBigNumberMode(TarArchiveOutputStream.BIGNUMBER_POSIX);
        tar.setAddPaxHeadersForNonAsciiNames(true);
        for (int done = 0; done < entries.size(); done++) {
          progress.advance(done, entries.size());
          write(entries.get(done), tar);
        }
      }
      return parts.publish();
    } catch (IOException e) {
      throw Failure.io("write " + target, e);
    }
  }

  private void write(Entry entry, TarArchiveOutputStream tar) throws IOException {
    TarArchiveEntry header =
        new TarArchiveEntry(
            manifest.set() + "/" + entry.name(),
            entry instanceof Entry.Link ? TarConstants.LF_LINK : TarConstants.LF_NORMAL);
    header.setLastModifiedTime(FIXED_TIME);
    if (entry instanceof Entry.Document document) {
      header.setSize(document.content().length);
      tar.putArchiveEntry(header);
      tar.write(document.content());
    } else if (entry instanceof Entry.Copy file) {
      header.setSize(file.size());
      tar.putArchiveEntry(header);
      Sources.copy(file, tar);
    } else if (entry instanceof Entry.Link link) {
      header.setLinkName(manifest.set() + "/" + link.target());
      tar.putArchiveEntry(header);
    }
    tar.closeArchiveEntry();
  }
}
