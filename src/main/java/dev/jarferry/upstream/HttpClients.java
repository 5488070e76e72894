package dev.jarferry.upstream;

import dev.jarferry.io.Lazy;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Product;
import dev.jarferry.model.UpstreamSettings;
import dev.jarferry.model.UpstreamSettings.HttpProxy;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;
import org.apache.commons.io.FilenameUtils;
import org.apache.http.HttpHost;
import org.apache.http.HttpRequest;
import org.apache.http.auth.AuthScope;
import org.apache.http.auth.UsernamePasswordCredentials;
import org.apache.http.client.config.RequestConfig;
import org.apache.http.config.ConnectionConfig;
import org.apache.http.conn.socket.PlainConnectionSocketFactory;
import org.apache.http.conn.ssl.SSLConnectionSocketFactory;
import org.apache.http.impl.client.BasicCredentialsProvider;
import org.apache.http.impl.client.CloseableHttpClient;
import org.apache.http.impl.client.HttpClientBuilder;
import org.apache.http.impl.conn.DefaultHttpClientConnectionOperator;
import org.apache.http.impl.conn.DefaultRoutePlanner;
import org.apache.http.impl.conn.PoolingHttpClientConnectionManager;
import org.apache.http.protocol.HttpContext;
import org.apache.http.ssl.SSLContexts;
import org.jspecify.annotations.Nullable;

/** Sets up the HTTP client for a company network: its proxy, its CA and its limits. */
final class HttpClients {
  private HttpClients() {}

  static CloseableHttpClient create(UpstreamSettings settings) {
    int timeout = Math.toIntExact(settings.timeout().toMillis());
    HttpClientBuilder builder =
        HttpClientBuilder.create()
            .setConnectionManager(connections(settings))
            .setUserAgent("jarferry/" + Product.VERSION)
            .disableRedirectHandling()
            .disableAutomaticRetries()
            .disableCookieManagement()
            .disableConnectionState()
            .setDefaultRequestConfig(
                RequestConfig.custom()
                    .setConnectTimeout(timeout)
                    .setSocketTimeout(timeout)
                    .setNormalizeUri(false)
                    .build());
    if (settings.proxy() != null) {
      useProxy(builder, settings.proxy());
    }
    return builder.build();
  }

  private static PoolingHttpClientConnectionManager connections(UpstreamSettings settings) {
    // Loading Java's trust store takes longer than many a whole sync, so it waits until it is
    // needed.
    Supplier<SSLConnectionSocketFactory> tls =
        Lazy.of(() -> new SSLConnectionSocketFactory(trusting(settings.caFile())));
    PoolingHttpClientConnectionManager pool =
        new PoolingHttpClientConnectionManager(
            new DefaultHttpClientConnectionOperator(
                scheme ->
                    scheme.equals("https") ? tls.get() : PlainConnectionSocketFactory.INSTANCE,
                null,
                null),
            null,
            5,
            TimeUnit.MINUTES);
    pool.setDefaultMaxPerRoute(settings.connections());
    pool.setMaxTotal(Integer.MAX_VALUE);
    pool.setDefaultConnectionConfig(ConnectionConfig.custom().setBufferSize(64 * 1024).build());
    return pool;
  }

  private static void useProxy(HttpClientBuilder builder, HttpProxy proxy) {
    HttpHost host =
        new HttpHost(proxy.url().getHost(), proxy.url().getPort(), proxy.url().getScheme());
    builder.setRoutePlanner(
        new DefaultRoutePlanner(null) {
          @Override
          protected @Nullable HttpHost determineProxy(
              HttpHost target, HttpRequest request, HttpContext context) {
            String name = target.getHostName().toLowerCase(Locale.ROOT);
            boolean direct =
                proxy.except().stream()
                    .anyMatch(
                        glob ->
                            FilenameUtils.wildcardMatch(
                                name, glob.startsWith(".") ? "*" + glob : glob));
            return direct ? null : host;
          }
        });
    if (proxy.login() != null) {
      BasicCredentialsProvider credentials = new BasicCredentialsProvider();
      credentials.setCredentials(
          new AuthScope(host),
          new UsernamePasswordCredentials(proxy.login().username(), Logins.secret(proxy.login())));
      builder.setDefaultCredentialsProvider(credentials);
    }
  }

  /** Trusts Java's own authorities, and those in {@code caFile}. */
  private static SSLContext trusting(@Nullable Path caFile) {
    if (caFile == null) {
      return SSLContexts.createSystemDefault();
    }
    try (InputStream pem = Files.newInputStream(caFile)) {
      List<Certificate> authorities =
          new ArrayList<>(CertificateFactory.getInstance("X.509").generateCertificates(pem));
      TrustManagerFactory builtIn =
          TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      builtIn.init((KeyStore) null);
      authorities.addAll(
          List.of(((X509TrustManager) builtIn.getTrustManagers()[0]).getAcceptedIssuers()));
      KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
      store.load(null, null);
      for (Certificate authority : authorities) {
        store.setCertificateEntry("ca-" + store.size(), authority);
      }
      return SSLContexts.custom().loadTrustMaterial(store, null).build();
    } catch (IOException | GeneralSecurityException e) {
      throw new Failure(
              Failure.Code.UPSTREAM,
              "cannot read certificates from " + caFile,
              "point ca_file under [network] at a PEM file")
          .causedBy(e);
    }
  }
}
