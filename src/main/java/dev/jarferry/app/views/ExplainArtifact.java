package dev.jarferry.app.views;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Graph;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Operation;
import dev.jarferry.model.ScalaSuffix;
import dev.jarferry.model.SetName;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the ways by which a set comes to need an artifact. */
public final class ExplainArtifact {
  private final Mirror mirror;

  /** {@code artifact} is a name, a {@code group:artifact}, a coordinate or a jar's file name. */
  public record Request(SetName set, String artifact) {}

  public record Result(List<Way> paths) {}

  /** From the artifact up to a root. There is one for each module that asks for it. */
  public record Way(List<Coordinate> path, @Nullable String evictedBy) {}

  public ExplainArtifact(Mirror mirror) {
    this.mirror = mirror;
  }

  public Result run(Request request) {
    Lock lock = mirror.resolvedLock(request.set());
    Graph graph = lock.graph();
    Map<Coordinate, List<Coordinate>> shortest = graph.shortestPaths();
    List<Way> ways = new ArrayList<>();
    for (Graph.Node node :
        graph.nodes().stream()
            .filter(
                node -> names(node.coordinate(), lock).anyMatch(request.artifact().strip()::equals))
            .toList()) {
      Coordinate wanted = node.coordinate();
      List<List<Coordinate>> above =
          new ArrayList<>(graph.roots().contains(wanted) ? List.of(List.of()) : List.of());
      graph.nodes().stream()
          .filter(caller -> caller.dependencies().contains(wanted))
          .forEach(
              caller ->
                  above.add(
                      shortest.getOrDefault(caller.coordinate(), List.of(caller.coordinate()))));
      above.forEach(
          path ->
              ways.add(
                  new Way(
                      Stream.concat(Stream.of(wanted), path.stream()).toList(), node.evictedBy())));
    }
    if (ways.isEmpty()) {
      throw new Failure(
          Failure.Code.NOT_FOUND,
          "Spark's graph of set \"" + request.set() + "\" has no " + request.artifact(),
          "see what it has with ",
          Operation.TREE.on(request.set()));
    }
    return new Result(ways);
  }

  private static Stream<String> names(Coordinate coordinate, Lock lock) {
    return Stream.concat(
        Stream.of(
            coordinate.toString(),
            coordinate.module().toString(),
            coordinate.artifact(),
            ScalaSuffix.strip(coordinate.artifact())),
        lock.jars().stream()
            .filter(
                jar ->
                    jar.artifact().equals(coordinate.artifact())
                        && jar.source().coordinate().equals(Optional.of(coordinate)))
            .map(Jar::file));
  }
}
