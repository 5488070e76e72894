package dev.jarferry.app.runtimes;

import static java.util.Objects.requireNonNullElse;

import dev.jarferry.app.Mirror;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Location;
import dev.jarferry.model.Progress;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.RuntimeIndex.Source;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.runtime.making.FingerprintWriter;
import dev.jarferry.runtime.making.FingerprintWriter.Input;
import dev.jarferry.runtime.making.JarList;
import dev.jarferry.runtime.making.LocalJars;
import dev.jarferry.runtime.making.SparkRelease;
import dev.jarferry.store.Staging;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a fingerprint, over any of the same name. The runtime's jars are read and never stored. */
public final class AddRuntime {
  /** The ways in which the upstreams fail to give Spark. */
  static final Set<Failure.Code> NO_JARS =
      Set.of(Failure.Code.UPSTREAM, Failure.Code.NOT_FOUND, Failure.Code.UNRESOLVABLE);

  private final Mirror mirror;
  private final Runtimes runtimes;

  /**
   * What to fingerprint.
   *
   * @param from a folder, a version or a file, as {@code source} says
   * @param scala for a release from Maven; null for its default
   * @param java null for the oldest that this Spark supports
   * @param classPath more folders of jars, which come after Spark's
   */
  public record Request(
      String name,
      Source source,
      String from,
      @Nullable String scala,
      @Nullable Integer java,
      List<Path> classPath) {}

  /** How to get Spark's jars, and its Java if the source tells. */
  private record Plan(Function<Staging, List<Input>> jars, @Nullable Integer java) {}

  public AddRuntime(Mirror mirror) {
    this.mirror = mirror;
    this.runtimes = new Runtimes(mirror.store().folder());
  }

  public RuntimeSummary run(Request request, Progress progress) {
    Path target = runtimes.file(request.name());
    // Local input is read first, so that a wrong path costs no download and creates no folder.
    List<Input> more =
        request.classPath().stream()
            .flatMap(folder -> LocalJars.ofClassPath(folder).stream())
            .toList();
    Plan plan = plan(request, progress);
    try (Staging staging = mirror.store().stage()) {
      List<Input> jars =
          Stream.concat(plan.jars().apply(staging).stream(), more.stream()).distinct().toList();
      Path staged = staging.scratch();
      FingerprintWriter.write(
          request.name(),
          request.source(),
          jars,
          request.java() != null ? request.java() : plan.java(),
          staged,
          progress);
      runtimes.put(request.name(), staged);
      try (Fingerprint made = runtimes.open(request.name())) {
        RuntimeFolders.keep(mirror.store().folder(), request, made.digest());
      }
    }
    return RuntimeSummary.of(request.name(), target);
  }

  private Plan plan(Request request, Progress progress) {
    return switch (request.source()) {
      case SPARK_HOME -> {
        List<Input> jars = LocalJars.ofSparkHome(Location.localPath(request.from()));
        yield new Plan(staging -> jars, null);
      }
      case MAVEN -> {
        String scala =
            requireNonNullElse(request.scala(), SparkRelease.defaultScala(request.from()));
        yield new Plan(staging -> release(staging, progress).jars(request.from(), scala), null);
      }
      case JAR_LIST -> {
        JarList list = JarList.read(Location.localPath(request.from()), progress::warn);
        yield new Plan(staging -> identify(list, staging, progress), list.java());
      }
    };
  }

  /** A list is often fingerprinted where no upstream answers, and names alone still tell much. */
  private List<Input> identify(JarList list, Staging staging, Progress progress) {
    try {
      return release(staging, progress).identify(list);
    } catch (Failure failure) {
      if (!NO_JARS.contains(failure.code())) {
        throw failure;
      }
      progress.warn(
          "the jars are known by name only, so a check cannot see missing methods or classes: "
              + failure.getMessage());
      return list.all().stream().map(Input::nameOnly).toList();
    }
  }

  private SparkRelease release(Staging staging, Progress progress) {
    progress.step("fetching Spark's jars");
    return new SparkRelease(mirror.closures(staging, progress), staging);
  }
}
