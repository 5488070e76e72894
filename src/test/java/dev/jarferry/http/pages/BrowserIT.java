package dev.jarferry.http.pages;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jarferry.signing.VerifyingKey;
import dev.jarferry.testing.TestCluster;
import dev.jarferry.testing.TestDaemon;
import dev.jarferry.testing.TestMirror;
import io.undertow.Handlers;
import io.undertow.Undertow;
import io.undertow.server.handlers.proxy.LoadBalancingProxyClient;
import io.undertow.server.handlers.proxy.ProxyHandler;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;

class BrowserIT {
  @TempDir Path folder;

  @Test
  void aSetThatBreaksIsRelocatedAndCarriedToASecondMirrorBehindAProxy() {
    TestCluster cluster = new TestCluster(folder.resolve("connected"));
    TestMirror closed = TestMirror.closed(folder.resolve("closed"));
    try (Browser browser = new Browser(folder);
        TestDaemon first = TestDaemon.fork(cluster.mirror());
        TestDaemon second = TestDaemon.fork(closed, "--offline")) {
      hideANewCodecBehindAnOldOne(cluster);
      browser.open(first.url());
      browser.press("Create the first set");
      signIn(browser, first);

      browser.await("New set");
      browser.type("name", "job");
      browser.type("packages", "spark.jars.packages=org.example:app:1.");
      browser.type("runtime", "cluster");
      browser.press("Create and sync");
      assertThat(browser.await("The set was not created")).contains("org.example:app:1. ");
      browser.type("packages", "0");
      browser.press("Create and sync");
      assertThat(browser.await("Breaks on cluster")).contains("<b>Bold</b> licence");

      browser.press("Relocate");
      assertThat(browser.await("Runs on cluster")).contains("shaded.org.codec");
      assertThat(cluster.run("app.App")).isEqualTo("2.0");
      browser.press("Copy all");
      browser.await("Copied");
      browser.press("Make the bundle");
      browser.await("The bundle is ready");
      Path bundle = browser.download("Download job-2.tar");
      Path key = browser.download("Download the public key");
      closed.run("trust", "add", key).succeeded();

      Undertow proxy = underSubPath(second);
      try {
        int port = ((InetSocketAddress) proxy.getListenerInfo().get(0).getAddress()).getPort();
        String root = "http://127.0.0.1:" + port + "/tools/ferry/";
        browser.open(root);
        browser.press("Import a bundle");
        signIn(browser, second);
        browser.await("Trusted keys");
        browser.type("bundle", bundle.toString());
        browser.press("Upload and verify");
        assertThat(browser.await("Import revision 2 of job?"))
            .contains(VerifyingKey.read(key).id());
        assertThat(closed.store().setNames()).isEmpty();
        browser.press("Import it");
        assertThat(browser.await("Revision 2 is imported")).contains("Runs on cluster");
        assertThat(browser.url()).startsWith(root + "sets/job");
      } finally {
        proxy.stop();
      }
      assertThat(closed.lock("job")).isEqualTo(cluster.mirror().lock("job"));
      assertThat(browser.complaints()).isEmpty();
    }
  }

  private static void signIn(Browser browser, TestDaemon daemon) {
    browser.await("No token?");
    browser.type("token", daemon.token("author", "write"), Keys.ENTER);
  }

  private static void hideANewCodecBehindAnOldOne(TestCluster cluster) {
    cluster.install("codec-1.0.jar", cluster.compile("package org.codec; public class Codec {}"));
    Map<String, byte[]> codec =
        cluster.compile(
            "package org.codec; public class Codec { public static String version() { return"
                + " \"2.0\"; } }");
    cluster.publish("codec:2.0", codec);
    cluster
        .upstream()
        .module("app:1.0", "codec:2.0")
        .xml("<licenses><license><name>&lt;b>Bold&lt;/b> licence</name></license></licenses>")
        .entries(
            cluster.compile(
                codec,
                "package app; public class App { public static String run() { return"
                    + " org.codec.Codec.version(); } }"))
        .publish();
    cluster.mirror().run("runtime", "add", "cluster", "--spark-home", cluster.home()).succeeded();
  }

  /** A reverse proxy that strips its sub-path, of which the daemon is told nothing. */
  private static Undertow underSubPath(TestDaemon daemon) {
    ProxyHandler forward =
        ProxyHandler.builder()
            .setProxyClient(new LoadBalancingProxyClient().addHost(URI.create(daemon.url())))
            .build();
    Undertow proxy =
        Undertow.builder()
            .addHttpListener(0, "127.0.0.1")
            .setHandler(Handlers.path().addPrefixPath("/tools/ferry", forward))
            .build();
    proxy.start();
    return proxy;
  }
}
