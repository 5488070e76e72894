package dev.jarferry.http.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.testing.TestCluster;
import dev.jarferry.testing.TestDaemon;
import dev.jarferry.testing.TestFiles;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SetPagesTest extends PagesFixture {
  private static final String MARKUP = "<img src=x onerror=alert(1)>";
  private static final String ESCAPED = "&lt;img src=x onerror=alert(1)&gt;";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "\r\n org.example:a:1.0 \r\n\r\norg.example:b:1.0\r\n",
        "spark.jars.packages=org.example:a:1.0, org.example:b:1.0,",
        "\"org.example\" % \"a\" % \"1.0\"\r\nimplementation 'org.example:b:1.0'"
      })
  void pastedLibrariesEndInSettings(String pasted) {
    cluster.upstream().plain("a:1.0", "b:1.0");
    assertThat(writer.get("/").text()).contains("no sets yet");

    TestDaemon.Reply page = writer.submit("/sets", "name", "etl", "packages", pasted).expect(200);

    assertThat(page.text())
        .contains(
            "Revision 1 is synced",
            "spark.jars.packages=org.example:a:1.0,org.example:b:1.0\n",
            "syntasa.jar.dependencies.names=a-1.0.jar,b-1.0.jar\n");
  }

  @Test
  void aFailureShowsItsCauseAndKeepsWhatWasTyped() {
    cluster.upstream().plain("a:1.0");

    TestDaemon.Reply failed =
        writer.submit(
            "/sets",
            "name",
            "etl",
            "packages",
            "# mine\norg.example:a:1.1",
            "excludes",
            "x:y",
            "export",
            "on");

    assertThat(failed.text())
        .contains("is not in any upstream", "to go on", "value=\"etl\"")
        .contains("# mine\norg.example:a:1.1</textarea>", "x:y</textarea>")
        .containsPattern("name=\"export\" checked");
    assertThat(mirror.store().setNames()).isEmpty();
    assertThat(new Visitor(daemon).get(failed.response().uri().getPath()).text())
        .contains("is not in any upstream")
        .doesNotContain("# mine");
  }

  @Test
  void anEditKeepsWhatTheFormDoesNotShowAndOverwritesNobodyUnasked() {
    cluster.upstream().plain("a:1.0", "a:2.0", "b:1.0");
    Path own =
        TestFiles.write(folder.resolve("own.jar"), TestFiles.jar(TestCluster.entry("x", "x")));
    mirror.run("add", "etl", "org.example:a:1.0", "--file", own).succeeded();
    String basisField = "name=\"basis\" value=\"(\\w+)";
    String stale = first(basisField, writer.get("/sets/etl/edit"));
    mirror.run("add", "etl", "org.example:b:1.0").succeeded();

    writer.submit("/sets", "name", "etl", "packages", "org.example:a:2.0").expect(409);
    TestDaemon.Reply warned =
        writer
            .submit("/sets", "name", "etl", "basis", stale, "packages", "org.example:a:2.0")
            .expect(409);
    assertThat(warned.text()).contains("while you were editing", "org.example:b:1.0");
    writer.submit(
        "/sets",
        "name",
        "etl",
        "basis",
        first(basisField, warned),
        "packages",
        "org.example:a:2.0");

    assertThat(mirror.flatList("etl")).hasSize(2).contains("a-2.0.jar");
    assertThat(writer.get("/sets/etl/changes").text())
        .contains("From revision 2 to 3", "1.0 → 2.0");
  }

  @Test
  void aFindingCanBeCheckedAgainAndAcceptedWithAReason() {
    cluster.install("codec-1.0.jar", cluster.compile("package c; public class Codec {}"));
    cluster.publish("codec:2.0", cluster.compile("package c; public class Codec { int newer; }"));
    cluster.add("org.example:codec:2.0").succeeded();
    String finding = first("name=\"finding\" value=\"([^\"]+)", writer.get("/sets/job"));

    assertThat(writer.submit("/sets/job/check").text()).contains("cluster runs its own version");
    writer.submit("/sets/job/accept", "finding", finding, "reason", " ").expect(400);
    TestDaemon.Reply page = writer.submit("/sets/job/accept", "finding", finding, "reason", MARKUP);

    assertThat(page.text()).contains("Runs on cluster", "Accepted because: " + ESCAPED);
  }

  @Test
  void exportOptionsReachTheBundleAndJobsAreListedWithTheirFailures() {
    cluster.upstream().plain("a:1.0", "b:1.0");
    mirror.run("add", "etl", "org.example:a:1.0").succeeded();
    mirror.run("add", "etl", "org.example:b:1.0").succeeded();

    assertThat(writer.submit("/sets/etl/export").text()).contains("Download etl-2.tar");
    assertThat(writer.submit("/sets/etl/export", "since", "1", "fat", "on").text())
        .contains("/bundles/etl-2-since-1-fat.tar");
    assertThat(writer.submit("/sets/etl/export", "since", "3").text())
        .contains("The export failed");

    assertThat(writer.get("/jobs").text()).contains("Export etl", "nothing has changed since 3");
    assertThat(writer.get("/").text()).contains("/bundles/etl-2.tar");
  }

  @Test
  void markupFromAPomAnErrorOrAPathStaysText() {
    cluster
        .upstream()
        .module("a:1.0")
        .xml(
            "<name>"
                + ESCAPED
                + "</name><licenses><license><name>"
                + ESCAPED
                + "</name></license></licenses>")
        .publish();
    String encoded = Words.encode(MARKUP);
    mirror.writeSet("broken", "packages = ['" + MARKUP + "']");

    assertThat(
            List.of(
                writer.submit("/sets", "name", "etl", "packages", "org.example:a:1.0"),
                writer.get("/sets/etl/changes"),
                writer.get("/sets/broken"),
                writer.get("/maven/org/example/a/1.0/"),
                writer.get("/maven/" + encoded + "/").expect(404),
                writer.get("/sets/" + encoded).expect(400),
                writer.get("/search?q=" + encoded),
                writer
                    .submit("/sets", "name", MARKUP, "packages", "</textarea>" + MARKUP)
                    .expect(400)))
        .allSatisfy(page -> assertThat(page.text()).contains(ESCAPED).doesNotContain("<img src=x"));
  }

  @Test
  void wantedVersionsBecomeACatalogueAndThoseThatDoNotExistAreNamed() {
    cluster.upstream().plain("a:1.0");
    daemon.get("/maven/org/example/a/1.0/a-1.0.pom").expect(404);
    daemon.get("/maven/org/example/b/1&lt/b-1&lt.pom").expect(404);
    assertThat(writer.get("/wanted").text())
        .contains("org.example:a:1.0", "org.example:b:1&amp;lt");

    TestDaemon.Reply page =
        writer.submit(
            "/wanted",
            "name",
            "wanted",
            "package",
            "org.example:a:1.0",
            "package",
            "org.example:b:2");

    assertThat(page.text()).contains("a catalogue", "not added: org.example:b:2");
    daemon.get("/maven/org/example/a/1.0/a-1.0.pom").expect(200);
  }

  @Test
  void aMissThatNoCoordinateNamesIsExplained() {
    daemon.get("/maven/org/example/a/1.0/a-1.0-linux.jar").expect(404);

    assertThat(writer.get("/wanted").text())
        .contains("org.example:a:1.0 with the classifier linux");
  }

  @Test
  void foldersAndSearchArePagedAndIvyGetsNoListing() {
    for (int i = 100; i <= 600; i++) {
      TestFiles.write(
          mirror.data().resolve("repository/org/big/%s/big-%s.pom".formatted(i, i)), "<project/>");
    }
    restartWith("");

    assertThat(daemon.get("/maven/org/big/").text())
        .contains("501 items", "<a href=\"599/\">599/</a>", "offset=500")
        .doesNotContain("600/");
    assertThat(daemon.get("/maven/org/big/?offset=500").text())
        .contains("600/")
        .doesNotContain("599/");
    TestDaemon.await(
        "the index", () -> !daemon.get("/search").text().contains("still being built"));
    assertThat(daemon.get("/search?q=big&offset=50").text())
        .contains("big/150/", "big/199/", "q=big&amp;offset=100")
        .doesNotContain("big/149/", "big/200/");
    daemon
        .get("/maven/org/big/", "User-Agent", "Apache Ivy/2.5.1", "Accept", "text/html")
        .expect(404);
    daemon.get("/maven/%2E%2E/keys/").expect(400);
  }
}
