package dev.jarferry.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The content of {@code jarferry.toml}.
 *
 * @param listen the daemon's {@code HOST:PORT}
 * @param publicUrl the address that clients use, without a slash at the end, if it is another
 * @param proxyAllow modules that the daemon fetches when a client asks for them
 * @param deployAllow modules that may be uploaded, and are never asked of an upstream
 * @param keepRevisions how many of each set's revisions survive a prune
 */
public record Settings(
    String listen,
    @Nullable String publicUrl,
    UpstreamSettings upstreams,
    List<ModulePattern> proxyAllow,
    List<ModulePattern> deployAllow,
    int keepRevisions) {

  /** The daemon's address as clients know it, without a slash at the end. */
  public String baseUrl() {
    return publicUrl != null ? publicUrl : "http://" + listen;
  }
}
