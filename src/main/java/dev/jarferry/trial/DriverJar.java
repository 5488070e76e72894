package dev.jarferry.trial;

import static java.util.Objects.requireNonNull;

import dev.jarferry.io.JarWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.objectweb.asm.Opcodes;

/** The part of jarferry that runs inside Spark. */
final class DriverJar {
  static final String MAIN = "dev.jarferry.trial.inside.Driver";

  private static final List<String> CLASSES =
      List.of("Calls", "Driver", "Loading", "Shell", "Shell$Refusal");
  private static final int MAJOR_VERSION_AT = 7;

  private DriverJar() {}

  /** Its classes use nothing newer than Java 8, as a test proves, and are marked so here. */
  static Path write(Path target) {
    try (JarWriter jar = new JarWriter(target)) {
      for (String name : CLASSES) {
        byte[] bytes = resource("inside/" + name + ".class");
        bytes[MAJOR_VERSION_AT] = Opcodes.V1_8;
        jar.add("dev/jarferry/trial/inside/" + name + ".class", bytes);
      }
    }
    return target;
  }

  static byte[] resource(String name) {
    try (InputStream in = requireNonNull(DriverJar.class.getResourceAsStream(name))) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
