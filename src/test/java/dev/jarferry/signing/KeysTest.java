package dev.jarferry.signing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.testing.Crossing;
import dev.jarferry.testing.TestFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyPairGenerator;
import java.security.NoSuchAlgorithmException;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
  @TempDir Path folder;
  private Crossing gap;
  private Path bundle;
  private String id;

  @BeforeEach
  void export() {
    gap = new Crossing(folder);
    gap.revisions.add("etl", "a:1");
    bundle = gap.export("etl");
    id = VerifyingKey.read(gap.key).id();
  }

  @Test
  void theKeyIsMadeOnceAndOnlyItsOwnerCanReadIt() throws IOException {
    assertThat(gap.connected.run("key", "show").succeeded().out())
        .isEqualTo(TestFiles.text(gap.key))
        .matches("-----BEGIN PUBLIC KEY-----\n[\\w+/=\n]+-----END PUBLIC KEY-----\n");
    assertThat(
            PosixFilePermissions.toString(
                Files.getPosixFilePermissions(gap.connected.data().resolve("keys/signing.pem"))))
        .isEqualTo("rw-------");
  }

  @Test
  void aMirrorTrustsItsOwnKeyAndAGivenKeyReplacesAllOthers() {
    gap.connected.run("verify", bundle).succeeded();
    Path other = TestFiles.write(folder.resolve("other.pem"), gap.closed.run("key", "show").out());
    gap.connected.run("verify", bundle, "--key", other).exitedWith(3, "not from a trusted key");
  }

  @Test
  void removingTrustTakesEffectAtOnce() {
    assertThat(gap.closed.run("trust", "list").succeeded().out()).isEqualTo(id + "\n");
    gap.closed.run("trust", "remove", id).succeeded();
    gap.closed.run("verify", bundle).exitedWith(3, id);
    gap.closed.run("trust", "remove", id).exitedWith(1, "no trusted key");
    gap.connected.run("trust", "remove", id).exitedWith(1, "key rotate");
  }

  @Test
  void afterARotationOldBundlesStillVerifyAndNewOnesNeedTheNewKey() {
    Path next =
        TestFiles.write(
            folder.resolve("next.pem"), gap.connected.run("key", "rotate").exitedWith(0, id).out());
    Path newer = gap.export("etl");
    gap.connected.run("verify", bundle).succeeded();
    gap.connected.run("verify", newer).succeeded();
    gap.closed.run("verify", newer).exitedWith(3, VerifyingKey.read(next).id());
    gap.closed.run("trust", "add", next).succeeded();
    gap.closed.run("verify", newer).succeeded();
    gap.closed.run("verify", bundle).succeeded();
    gap.connected.run("trust", "remove", id).succeeded();
    gap.connected.run("verify", bundle).exitedWith(3);
  }

  @Test
  void thePublicHalfOfAnOwnKeyIsDerived() {
    for (int round = 0; round < 10; round++) {
      SigningKey key = SigningKey.generate();
      Path pem =
          TestFiles.write(folder.resolve("own.pem"), key.pem().replace(key.publicKey().pem(), ""));
      assertThat(gap.connected.run("key", "rotate", "--from", pem).succeeded().out())
          .isEqualTo(key.publicKey().pem());
    }
  }

  @Test
  void aKeyPastedFromAMailIsTheSameKey() {
    String pasted =
        "\uFEFFOur key:\r\n\r\n  " + TestFiles.text(gap.key).replace("\n", " \r\n  ") + "Regards";
    assertThat(VerifyingKey.read(TestFiles.write(folder.resolve("mail.txt"), pasted)).id())
        .isEqualTo(id);
  }

  @Test
  void whatIsNotOnePublicKeyOfTheRightKindIsRefused() throws NoSuchAlgorithmException {
    KeyPairGenerator p384 = KeyPairGenerator.getInstance("EC");
    p384.initialize(384);
    String pem = TestFiles.text(gap.key);
    Map.of(
            "hello",
            "no whole PEM block",
            Pem.encode("PRIVATE KEY", new byte[9]),
            "private key",
            pem + pem,
            "2 keys",
            pem.replaceFirst("\n.{8}", "\n"),
            "not an ECDSA P-256",
            new VerifyingKey(p384.generateKeyPair().getPublic()).pem(),
            "not an ECDSA P-256")
        .forEach(
            (text, message) ->
                gap.closed
                    .run("trust", "add", TestFiles.write(folder.resolve("bad.pem"), text))
                    .exitedWith(1, "bad.pem", message));
    gap.connected
        .run("key", "rotate", "--from", gap.key)
        .exitedWith(1, "not an ECDSA P-256 private key");
    assertThat(gap.connected.run("key", "show").out()).isEqualTo(pem);
  }
}
