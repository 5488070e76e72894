package dev.jarferry.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Who depends on whom, as Spark's resolver sees it. It may have cycles. */
public record Graph(List<Coordinate> roots, List<Node> nodes) {
  /**
   * One version of a module.
   *
   * @param evictedBy the version that won instead, or null if this one is used
   * @param dependencies what it asks for, before any eviction
   * @param excluded required dependencies that the set's excludes dropped
   * @param optional dependencies that its POM marks optional or provided
   */
  public record Node(
      Coordinate coordinate,
      @Nullable String evictedBy,
      List<Coordinate> dependencies,
      List<ModuleId> excluded,
      List<ModuleId> optional,
      List<License> licenses) {}

  /** A licence as a POM or its parent states it; the address may be empty. */
  public record License(String name, String url) {}

  public Map<Coordinate, Node> byCoordinate() {
    Map<Coordinate, Node> index = new LinkedHashMap<>();
    nodes.forEach(node -> index.put(node.coordinate(), node));
    return index;
  }
}
