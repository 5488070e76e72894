package dev.jarferry.released;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.testing.TestFiles;
import dev.jarferry.testing.TestRepository;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the fixtures of a release into a new folder. Run it with that release's classes. */
public final class Freeze {
  private Freeze() {}

  public static void main(String[] args) throws IOException {
    Path fixtures = Files.createDirectory(Path.of(args[0])).toAbsolutePath();
    Path scratch = Files.createTempDirectory("freeze");
    Files.write(fixtures.resolve("surface.txt"), Surface.of(scratch.resolve("surface")));
    TestRepository upstream = new TestRepository(fixtures.resolve("upstream")).plain("core:1");
    upstream.module("app:1", "core:1").publish();
    upstream.module("app:2", "core:[1,2)").publish();
    Documents.ofAPlainSet(upstream.root(), scratch.resolve("plain"))
        .forEach((name, text) -> TestFiles.write(fixtures.resolve(name), text));
    Documents.ofARichSet(scratch.resolve("rich"))
        .forEach((name, text) -> TestFiles.write(fixtures.resolve(name), text));
    DurableFiles.delete(scratch);
  }
}
