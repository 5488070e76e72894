package dev.jarferry.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How Syntasa is told to load jars. */
public final class Syntasa {
  /** The folder from which its clusters load them. */
  public static final String JARS_FOLDER = "/syn-cluster-config/deps/jars";

  private Syntasa() {}

  /** The two settings that make it load these jars from that folder, in this order. */
  public static Map<String, String> settings(List<String> jarNames) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("syntasa.jar.enable.dependencies", "true");
    settings.put("syntasa.jar.dependencies.names", String.join(",", jarNames));
    return settings;
  }
}
