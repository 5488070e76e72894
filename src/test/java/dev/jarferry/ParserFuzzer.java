package dev.jarferry;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.bundle.PartSize;
import dev.jarferry.io.Digests;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.io.Poms;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Jar;
import dev.jarferry.model.ListenAddress;
import dev.jarferry.model.ModulePattern;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.SetName;
import dev.jarferry.paste.DependencyText;
import dev.jarferry.runtime.JarList;
import dev.jarferry.signing.VerifyingKey;
import dev.jarferry.store.DataFolder;
import dev.jarferry.store.SettingsFile;
import dev.jarferry.store.Store;
import dev.jarferry.testing.Outcome;
import dev.jarferry.testing.TestFiles;
import dev.jarferry.testing.TestMirror;
import dev.jarferry.testing.TestRepository;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Jazzer's target, run by {@code src/test/tools/fuzz}. The first byte picks a parser, which may
 * accept the rest or refuse it with advice; anything else that it throws is a finding.
 */
public final class ParserFuzzer {
  private static final Path FOLDER = Path.of("target/fuzz/work").toAbsolutePath();
  private static final SetName SET = new SetName("job");
  private static final Store STORE = new Store(new DataFolder(FOLDER));
  private static final Path INPUT = STORE.sets().file(SET);

  private record Parser(Consumer<String> parse, List<String> seeds) {
    Parser(Consumer<String> parse, String... seeds) {
      this(parse, List.of(seeds));
    }
  }

  private static final List<Parser> PARSERS =
      List.of(
          new Parser(
              text -> Coordinate.parseList(text).forEach(coordinate -> Jar.at(coordinate.jar())),
              "g.h:a:1.0, g/b:2,"),
          new Parser(ModulePattern::parseList, "g*:a?, h:*"),
          new Parser(text -> new RepoPath(text).coordinate(), "g/h/a/1/a-1-x.jar"),
          new Parser(
              text -> DependencyText.parse(text, "input", Optional::empty, warning -> {}),
              "spark.jars.packages=g:a:1,\\\n g:b:1\n# c\nspark.jars.excludes g:*",
              "scalaVersion := \"2.12.1\"\n"
                  + "val v = \"1\"\n"
                  + "libraryDependencies ++= Seq(\"g\" %% \"a\" % v % Test) /* c */",
              "def v = '1'\nimplementation(\"g:a:${v}\")\napi group: 'g', name: 'a', version: '1'"),
          new Parser(
              text -> editTheSet(),
              "# c\n"
                  + "packages = [\n"
                  + " 'g:a:1', # d\n"
                  + " \"\"\"g:b:1\"\"\"]\n"
                  + "\"export\" = true\n"
                  + "runtime = 'x'\n"
                  + "[[accept]]\n"
                  + "finding = 'f'\n"
                  + "reason = 'r'\n"),
          new Parser(
              text -> SettingsFile.read(INPUT, List.of()),
              "listen = '[::1]:80'\n"
                  + "public_url = 'http://h/p'\n"
                  + "[[upstream]]\n"
                  + "url = 'file:///a'\n"
                  + "token_file = 't'\n"
                  + "groups = ['g*']\n"
                  + "[network]\n"
                  + "proxy = 'http://h:1'\n"
                  + "ca_file = 'c'\n"
                  + "[tls]\n"
                  + "key = 'k'\n"
                  + "certificate = 'c'"),
          new Parser(
              text -> Poms.fault(INPUT).ifPresentOrElse(fault -> {}, () -> Poms.read(INPUT)),
              "<?xml"
                  + " version='1.0'?><project><properties><a>${b}&amp;</a><b><![CDATA[x]]></b></properties></project>"),
          new Parser(
              text -> JarList.read(INPUT, warning -> {}),
              "-rw-r--r-- 1 a b 1 /jars/spark-core_2.12-3.5.5.jar\nlib-1.0-tests.jar"),
          new Parser(
              text -> VerifyingKey.read(INPUT),
              "-----BEGIN PUBLIC KEY-----\n"
                  + "MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAE\n"
                  + "-----END PUBLIC KEY-----\n"),
          new Parser(PartSize::parse, "50M"),
          new Parser(ListenAddress::parse, "[::1]:8480"),
          new Parser(text -> verifyTheBundle()));

  private ParserFuzzer() {}

  public static void fuzzerInitialize() {
    DurableFiles.delete(FOLDER);
    for (int index = 0; index < PARSERS.size(); index++) {
      for (String seed : PARSERS.get(index).seeds()) {
        seed(index, seed.getBytes(UTF_8));
      }
    }
    TestMirror mirror =
        new TestMirror(FOLDER, new TestRepository(FOLDER.resolve("upstream")).plain("a:1").url());
    mirror.run("add", "seed", "org.example:a:1").succeeded();
    for (String name : List.of("seed.tar", "seed.tgz")) {
      mirror.run("export", "seed", "--jars-only", "-o", FOLDER.resolve(name)).succeeded();
      seed(PARSERS.size() - 1, TestFiles.bytes(FOLDER.resolve(name)));
    }
  }

  public static void fuzzerTestOneInput(byte[] data) {
    if (data.length > 0) {
      byte[] content = Arrays.copyOfRange(data, 1, data.length);
      TestFiles.write(INPUT, content);
      try {
        PARSERS
            .get(Math.floorMod(data[0], PARSERS.size()))
            .parse()
            .accept(new String(content, UTF_8));
      } catch (Failure refused) {
        if (refused.code() == Failure.Code.INTERNAL
            || refused.getMessage().startsWith("cannot edit")) {
          throw refused;
        }
      }
    }
  }

  private static void editTheSet() {
    SetDefinition set = STORE.sets().find(SET).orElseThrow();
    STORE
        .sets()
        .prepare(
            SET,
            set.withPackages(
                Stream.concat(
                        set.packages().stream().skip(1),
                        Stream.of(Coordinate.parse("fuzz.new:one:1")))
                    .toList()));
  }

  private static void verifyTheBundle() {
    Outcome outcome = TestMirror.closed(FOLDER).run("verify", INPUT);
    outcome.exitedWith(outcome.status());
  }

  private static void seed(int parser, byte[] content) {
    byte[] input = ByteBuffer.allocate(content.length + 1).put((byte) parser).put(content).array();
    TestFiles.write(FOLDER.resolveSibling("corpus/" + Digests.sha256(input).abbreviated()), input);
  }
}
