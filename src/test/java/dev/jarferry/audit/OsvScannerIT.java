package dev.jarferry.audit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jarferry.testing.Outcome;
import dev.jarferry.testing.Processes;
import dev.jarferry.testing.TestMirror;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OsvScannerIT {
  @Test
  void onOrdinaryJarsTheFindingsAndScoresAreThoseOfOsvScanner(@TempDir Path folder) {
    Processes.assumeInstalled("osv-scanner");
    GeneratedAdvisories generated = new GeneratedAdvisories(folder, 30, 35, 1000);
    Set<String> theirs = new TreeSet<>();
    for (JsonNode result :
        Processes.run(folder, generated.osvScanner()).exitedWith(1).json().get("results")) {
      for (JsonNode library : result.get("packages")) {
        library
            .get("groups")
            .forEach(
                group ->
                    theirs.add(
                        finding(
                            library.at("/package/name").asText()
                                + ":"
                                + library.at("/package/version").asText(),
                            group.get("aliases").valueStream(),
                            group.get("max_severity").asText())));
      }
    }
    assertThat(theirs).hasSizeGreaterThan(200);

    assertThat(findings(generated.mirror().run("audit", "all", "--json")))
        .containsExactlyElementsOf(theirs);
    TestMirror withoutSets = TestMirror.closed(folder.resolve("data"));
    withoutSets.run("remove", "all").succeeded();
    assertThat(findings(withoutSets.run("audit", "--jars", generated.jars(), "--json")))
        .containsExactlyElementsOf(theirs);
  }

  private static List<String> findings(Outcome audit) {
    return audit
        .succeeded()
        .json()
        .get("vulnerabilities")
        .valueStream()
        .map(
            one ->
                finding(
                    one.get("coordinate").asText(),
                    Stream.concat(Stream.of(one.get("id")), one.get("aliases").valueStream()),
                    one.get("score").asText()))
        .sorted()
        .toList();
  }

  private static String finding(String coordinate, Stream<JsonNode> ids, String score) {
    return coordinate + " " + ids.map(JsonNode::asText).sorted().toList() + " " + score;
  }
}
