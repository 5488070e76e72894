package dev.jarferry.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.ListenAddress;
import dev.jarferry.model.Settings;
import dev.jarferry.store.DataFolder;
import dev.jarferry.store.Tokens;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A running daemon: the server and the background work, wired together. */
public final class Daemon implements AutoCloseable {
  /** The name of the logger that gets one line for each request. */
  public static final String ACCESS_LOG = "access";

  private static final Logger LOG = LoggerFactory.getLogger(Daemon.class);

  private final Settings settings;
  private final Server server;
  private final String url;

  /** Starts to serve. */
  public Daemon(Mirror mirror, ListenAddress address) {
    settings = mirror.settings();
    DataFolder folder = mirror.store().folder();
    List<Route> routes = new ArrayList<>(new MavenRoutes(mirror).routes());
    routes.addAll(new BundleRoutes(folder).routes());
    routes.add(
        Route.of(
                "GET",
                "/healthz",
                null,
                call -> call.send(200, "text/plain", "ok\n".getBytes(UTF_8)))
            .immediate());
    Gate gate = new Gate(new Tokens(folder), settings.daemon().closedReading());
    server =
        new Server(
            address,
            settings.daemon(),
            new Router(routes, settings, gate, new Traffic(settings.daemon().accessLog() != null)));
    url = settings.baseUrl(address.host() + ":" + server.address().getPort());
    LOG.info("listening on {}:{}", address.host(), server.address().getPort());
  }

  /** The address that clients use, without a slash at the end. */
  public String url() {
    return url;
  }

  @Override
  public void close() {
    server.stop(settings.daemon().grace());
  }
}
