package dev.jarferry.http.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.signing.VerifyingKey;
import dev.jarferry.testing.Crossing;
import dev.jarferry.testing.TestDaemon;
import dev.jarferry.testing.TestFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ImportPagesTest extends PagesFixture {
  private static final String ID = "import/(\\w+)/confirm";

  private Crossing other;

  @BeforeEach
  void syncOnAnotherMirror() {
    other = new Crossing(folder.resolve("other"));
    other.upstream.module("lib:1.0").size(2_500_000).publish();
    other.connected.run("add", "etl", "org.example:lib:1.0").succeeded();
  }

  @Test
  void thePartsOfABundleAreDescribedAndImportedOnlyOnceConfirmed() {
    mirror.run("trust", "add", other.key).succeeded();
    List<Path> parts = DurableFiles.list(other.export("etl", "--split", "1M").getParent());
    assertThat(parts).hasSize(3);

    TestDaemon.Reply preview = writer.upload(writer.proof(), parts).expect(200);

    assertThat(preview.text())
        .contains(VerifyingKey.read(other.key).id(), "org/example/lib/1.0/lib-1.0.jar");
    assertThat(mirror.store().setNames()).isEmpty();
    String confirm = "/import/" + first(ID, preview) + "/confirm";
    new Visitor(daemon).signedIn("colleague", "write").submit(confirm).expect(404);
    assertThat(writer.submit(confirm).text()).contains("Revision 1 is imported");
    writer.submit(confirm).expect(404);
    assertThat(mirror.flatList("etl")).containsExactly("lib-1.0.jar");
    assertThat(DurableFiles.list(mirror.store().folder().tmp())).isEmpty();
  }

  @Test
  void anUntrustedForgedDiscardedOrUnconfirmedUploadLeavesNothing() {
    Path bundle = other.export("etl");
    Path notes = TestFiles.write(folder.resolve("notes.txt"), "not a bundle");

    assertThat(writer.upload(writer.proof(), List.of(bundle)).text())
        .contains("The bundle was refused")
        .doesNotContain(mirror.data().toString(), "--key");
    mirror.run("trust", "add", other.key).succeeded();
    writer.upload("guessed", List.of(notes)).expect(403);
    writer.upload(writer.proof(), List.of()).expect(400);
    writer.upload(writer.proof(), List.of(bundle, notes)).expect(400);
    writer.send("/import", "not a form").expect(400);
    writer.submit(
        "/import/" + first(ID, writer.upload(writer.proof(), List.of(bundle))) + "/discard");

    assertThat(mirror.contents()).isEmpty();

    writer.upload(writer.proof(), List.of(bundle)).expect(200);
    daemon.close();
    assertThat(mirror.contents()).isEmpty();
  }
}
