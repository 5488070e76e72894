package dev.jarferry.benchmark;

import io.undertow.Undertow;

/** The least that a server on Undertow can do. */
public final class BareUndertow {
  private BareUndertow() {}

  public static void main(String[] args) {
    Undertow.builder()
        .addHttpListener(
            Integer.parseInt(args[0]),
            "127.0.0.1",
            exchange -> exchange.getResponseSender().send("ok"))
        .build()
        .start();
  }
}
