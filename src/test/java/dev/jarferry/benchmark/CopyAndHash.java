package dev.jarferry.benchmark;

import java.io.FileOutputStream;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.stream.Stream;

/** The least that an export can do: start Java, copy each byte once with SHA-256, and fsync. */
public final class CopyAndHash {
  private CopyAndHash() {}

  public static void main(String[] args) throws Exception {
    byte[] buffer = new byte[1 << 16];
    try (FileOutputStream out = new FileOutputStream(args[1]);
        Stream<Path> files = Files.walk(Path.of(args[0]))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        MessageDigest digest = MessageDigest.getInstance("SHA-256");
        try (InputStream in = Files.newInputStream(file)) {
          for (int read; (read = in.read(buffer)) > 0; ) {
            digest.update(buffer, 0, read);
            out.write(buffer, 0, read);
          }
        }
        out.write(digest.digest());
      }
      out.getFD().sync();
    }
  }
}
