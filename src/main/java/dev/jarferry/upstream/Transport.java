package dev.jarferry.upstream;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.io.Parallel;
import dev.jarferry.model.Failure;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.UpstreamSettings;
import dev.jarferry.model.UpstreamSettings.Remote;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLHandshakeException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.function.IOFunction;
import org.apache.http.HttpEntity;
import org.apache.http.HttpResponse;
import org.apache.http.client.methods.CloseableHttpResponse;
import org.apache.http.client.methods.HttpGet;
import org.apache.http.client.utils.DateUtils;
import org.apache.http.impl.client.CloseableHttpClient;
import org.jspecify.annotations.Nullable;

/** Gets one file from one repository, through redirects and passing faults. */
final class Transport implements AutoCloseable {
  private static final int ATTEMPTS = 5;
  private static final int ATTEMPTS_AFTER_SILENCE = 2;
  private static final int MAX_REDIRECTS = 10;
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(60);
  private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);

  private final UpstreamSettings settings;
  private final boolean offline;
  private @Nullable CloseableHttpClient client;
  private volatile boolean closed;

  /** An answer that may be better next time. */
  private static final class TryLater extends IOException {
    private static final long serialVersionUID = 1;
    private final Duration pause;

    TryLater(String message, Duration pause) {
      super(message);
      this.pause = pause;
    }
  }

  Transport(UpstreamSettings settings, boolean offline) {
    this.settings = settings;
    this.offline = offline;
  }

  static URI address(Remote remote, RepoPath path) {
    return URI.create(remote.url() + path.urlEncoded());
  }

  /** What {@code reader} makes of the file, or empty if the repository says that it is absent. */
  <T> Optional<T> get(Remote remote, RepoPath path, IOFunction<InputStream, T> reader) {
    if (offline) {
      throw new Failure(
          Failure.Code.UPSTREAM,
          path + " is not here, and this mirror is offline",
          "add it on the connected side and import the bundle");
    }
    return remote.url().getScheme().equals("file")
        ? read(Path.of(remote.url()), path, reader)
        : getPatiently(remote, address(remote, path), reader);
  }

  private static <T> Optional<T> read(Path root, RepoPath path, IOFunction<InputStream, T> reader) {
    try (InputStream in = Files.newInputStream(root.resolve(path.value()))) {
      return Optional.of(reader.apply(in));
    } catch (IOException e) {
      // A folder that is not mounted says nothing about what it holds.
      if (e instanceof NoSuchFileException && Files.isDirectory(root)) {
        return Optional.empty();
      }
      throw new Failure(
          Failure.Code.UPSTREAM,
          Failure.io("read " + root.resolve(path.value()), e).getMessage(),
          "check that the upstream " + root + " is a folder that can be read");
    }
  }

  private <T> Optional<T> getPatiently(
      Remote remote, URI address, IOFunction<InputStream, T> reader) {
    for (int attempt = 1; ; attempt++) {
      try {
        return follow(remote, address, reader);
      } catch (SSLHandshakeException | SSLPeerUnverifiedException e) {
        throw new Failure(
            Failure.Code.UPSTREAM,
            "no trusted TLS connection to " + address + ": " + e.getMessage(),
            "if a private CA signed its certificate, name the CA's PEM file as ca_file under"
                + " [network] in jarferry.toml");
      } catch (IOException e) {
        boolean silence = e instanceof InterruptedIOException;
        Duration asked = e instanceof TryLater later ? later.pause : Duration.ZERO;
        if (closed
            || attempt >= (silence ? ATTEMPTS_AFTER_SILENCE : ATTEMPTS)
            || asked.compareTo(LONGEST_PAUSE) > 0) {
          throw gaveUp(address, e, attempt);
        }
        Parallel.sleep(
            Collections.max(List.of(asked, FIRST_PAUSE.multipliedBy(1L << (attempt - 1)))));
      }
    }
  }

  private Failure gaveUp(URI address, IOException last, int attempts) {
    String what =
        last instanceof InterruptedIOException
            ? "timed out after " + settings.timeout().toSeconds() + " s of silence"
            : last instanceof UnknownHostException
                ? "the host's name is unknown"
                : requireNonNullElse(last.getMessage(), last.toString());
    String remedy =
        last instanceof TryLater
            ? "run this again later"
            : "check the network and the upstream's address, and the proxy under [network] in"
                + " jarferry.toml; then run this again";
    return new Failure(Failure.Code.UPSTREAM, "cannot get " + address + ": " + what, remedy)
        .with("attempts", Integer.toString(attempts))
        .causedBy(last);
  }

  /** Errors name only the first address, because a redirect's may carry a token. */
  private <T> Optional<T> follow(Remote remote, URI address, IOFunction<InputStream, T> reader)
      throws IOException {
    URI target = address;
    for (int hops = 0; hops <= MAX_REDIRECTS; hops++) {
      HttpGet request = new HttpGet(target);
      if (remote.login() != null && sameOrigin(target, address)) {
        request.setHeader("Authorization", Logins.authorization(remote.login()));
      }
      try (CloseableHttpResponse response = client().execute(request)) {
        int status = response.getStatusLine().getStatusCode();
        HttpEntity entity = response.getEntity();
        if (status == 200) {
          return Optional.of(reader.apply(entity.getContent()));
        }
        if (status == 404 || status == 410) {
          discard(entity);
          return Optional.empty();
        }
        if (!REDIRECTS.contains(status)) {
          throw refusal(address, response);
        }
        discard(entity);
        target = redirect(address, target, header(response, "Location"));
      }
    }
    throw badRedirect(address, "more than " + MAX_REDIRECTS + " times");
  }

  private static Failure refusal(URI address, HttpResponse response) throws TryLater {
    int status = response.getStatusLine().getStatusCode();
    Duration pause = retryAfter(header(response, "Retry-After"));
    String wait = pause.isZero() ? "" : " and asks for a wait of " + pause.toSeconds() + " s";
    if (status == 429) {
      throw new TryLater("the upstream is throttling requests (429)" + wait, pause);
    }
    if (status >= 500 || status == 408) {
      throw new TryLater("the upstream answered " + status + wait, pause);
    }
    String remedy =
        switch (status) {
          case 401, 403 -> "check the credentials of this [[upstream]] in jarferry.toml";
          case 407 -> "check proxy_username and its password under [network] in jarferry.toml";
          default -> "check that the upstream's address is that of a Maven repository";
        };
    return new Failure(
        Failure.Code.UPSTREAM, address + " was refused with status " + status, remedy);
  }

  private static Duration retryAfter(String value) {
    if (value.matches("\\d{1,15}")) {
      return Duration.ofSeconds(Long.parseLong(value));
    }
    return Optional.ofNullable(DateUtils.parseDate(value))
        .map(date -> Duration.between(Instant.now(), date.toInstant()))
        .filter(pause -> !pause.isNegative())
        .orElse(Duration.ZERO);
  }

  private static URI redirect(URI address, URI from, String location) {
    try {
      URI to = from.resolve(new URI(location.replace(" ", "%20")));
      if (location.isEmpty()
          || to.getHost() == null
          || !("https".equals(to.getScheme()) || from.getScheme().equals(to.getScheme()))) {
        throw badRedirect(address, "to an address that is missing or less secure");
      }
      return to;
    } catch (URISyntaxException e) {
      throw badRedirect(address, "to a malformed address");
    }
  }

  private static Failure badRedirect(URI address, String how) {
    return new Failure(
        Failure.Code.UPSTREAM,
        address + " redirects " + how,
        "check the upstream's address and credentials");
  }

  private static boolean sameOrigin(URI one, URI other) {
    return one.getScheme().equals(other.getScheme())
        && one.getRawAuthority().equalsIgnoreCase(other.getRawAuthority());
  }

  private static String header(HttpResponse response, String name) {
    return response.containsHeader(name) ? response.getFirstHeader(name).getValue().strip() : "";
  }

  /** Reading a short body to its end keeps the connection for the next request. */
  private static void discard(HttpEntity entity) throws IOException {
    entity.getContent().readNBytes(64 * 1024);
  }

  private synchronized CloseableHttpClient client() throws IOException {
    if (closed) {
      throw new IOException("jarferry is stopping");
    }
    if (client == null) {
      client = HttpClients.create(settings);
    }
    return client;
  }

  @Override
  public synchronized void close() {
    closed = true;
    IOUtils.closeQuietly(client);
  }
}
