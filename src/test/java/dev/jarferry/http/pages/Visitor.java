package dev.jarferry.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jarferry.testing.TestDaemon;
import dev.jarferry.testing.TestFiles;
import java.io.ByteArrayOutputStream;
import java.net.URLEncoder;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A browser without script: it keeps the cookie, follows redirects and sends forms. */
final class Visitor {
  private static final Pattern PROOF = Pattern.compile("name=\"proof\" value=\"(\\w+)\"");

  private final TestDaemon daemon;
  String cookie = "none=none";

  Visitor(TestDaemon daemon) {
    this.daemon = daemon;
  }

  Visitor signedIn(String name, String role) {
    TestDaemon.Reply reply =
        send("/sign-in", encode("token", daemon.token(name, role))).expect(303);
    cookie = reply.header("Set-Cookie").replaceFirst(";.*", "");
    return this;
  }

  TestDaemon.Reply get(String path) {
    return daemon.get(path, "Accept", "text/html", "Cookie", cookie);
  }

  String proof() {
    return PROOF.matcher(get("/sign-in").text()).results().findFirst().orElseThrow().group(1);
  }

  /** Sends a form, given as names and values in turn, and returns the page that it ends on. */
  TestDaemon.Reply submit(String path, String... fields) {
    return follow(send(path, encode("proof", proof()) + "&" + encode(fields)));
  }

  TestDaemon.Reply upload(String proof, List<Path> files) {
    ByteArrayOutputStream body = new ByteArrayOutputStream();
    String part = "--EDGE\r\nContent-Disposition: form-data; name=";
    body.writeBytes((part + "\"proof\"\r\n\r\n" + proof + "\r\n").getBytes(UTF_8));
    for (Path file : files) {
      body.writeBytes(
          (part + "\"bundle\"; filename=\"../" + file.getFileName() + "\"\r\n\r\n")
              .getBytes(UTF_8));
      body.writeBytes(TestFiles.bytes(file));
      body.writeBytes("\r\n".getBytes(UTF_8));
    }
    body.writeBytes("--EDGE--\r\n".getBytes(UTF_8));
    return follow(
        send("/import", body.toByteArray(), "Content-Type", "multipart/form-data; boundary=EDGE"));
  }

  TestDaemon.Reply send(String path, String body, String... headers) {
    return send(path, body.getBytes(UTF_8), headers);
  }

  private TestDaemon.Reply send(String path, byte[] body, String... headers) {
    return daemon.send(
        "POST",
        path,
        null,
        body,
        Stream.concat(Stream.of("Accept", "text/html", "Cookie", cookie), Stream.of(headers))
            .toArray(String[]::new));
  }

  private TestDaemon.Reply follow(TestDaemon.Reply reply) {
    if (reply.status() != 303) {
      return reply;
    }
    String next =
        reply
            .response()
            .uri()
            .resolve(reply.header("Location"))
            .toString()
            .replace(daemon.url(), "");
    TestDaemon.await(next, () -> !get(next).text().contains("http-equiv=\"refresh\""));
    return follow(get(next));
  }

  static String encode(String... fields) {
    return IntStream.range(0, fields.length / 2)
        .mapToObj(i -> fields[2 * i] + "=" + URLEncoder.encode(fields[2 * i + 1], UTF_8))
        .collect(joining("&"));
  }
}
