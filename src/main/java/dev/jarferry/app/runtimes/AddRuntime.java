package dev.jarferry.app.runtimes;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.jarferry.app.Mirror;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Location;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Operation;
import dev.jarferry.model.Progress;
import dev.jarferry.resolve.Closures;
import dev.jarferry.runtime.Fingerprint;
import dev.jarferry.runtime.FingerprintWriter;
import dev.jarferry.runtime.FingerprintWriter.Input;
import dev.jarferry.runtime.JarList;
import dev.jarferry.runtime.LocalJars;
import dev.jarferry.runtime.RuntimeIndex.Source;
import dev.jarferry.runtime.Runtimes;
import dev.jarferry.runtime.SparkRelease;
import dev.jarferry.store.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Makes a fingerprint, over any of the same name. The runtime's jars are read and never stored. */
public final class AddRuntime {
  private static final Pattern FROM_MAVEN =
      Pattern.compile("spark-(\\d+\\.\\d+\\.\\d+(-preview\\d*)?)");

  private static final Set<Failure.Code> NO_JARS =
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

  /** Opens a runtime. One called spark-VERSION is made from Maven if it was never added. */
  public Fingerprint open(String name, Progress progress) {
    Matcher release = FROM_MAVEN.matcher(name);
    if (release.matches() && !runtimes.has(name)) {
      try {
        run(new Request(name, Source.MAVEN, release.group(1), null, null, List.of()), progress);
      } catch (Failure failure) {
        throw NO_JARS.contains(failure.code()) ? unmade(name, failure) : failure;
      }
    }
    return runtimes.open(name);
  }

  /**
   * As {@link #open(String, Progress)}, but a name that is unknown here stands for the fingerprint
   * that came with the revision.
   */
  public Fingerprint open(String name, Lock lock, Progress progress) {
    Optional<Path> carried =
        !runtimes.has(name) && name.equals(lock.definition().runtime())
            ? runtimes.of(lock)
            : Optional.empty();
    return carried.map(Fingerprint::open).orElseGet(() -> open(name, progress));
  }

  /** A runtime's Java. One that is yet to be made from Maven costs no download for this. */
  public int javaOf(String name) {
    Matcher release = FROM_MAVEN.matcher(name);
    if (release.matches() && !runtimes.has(name)) {
      return SparkRelease.oldestJava(release.group(1));
    }
    try (Fingerprint fingerprint = runtimes.open(name)) {
      return fingerprint.index().java();
    }
  }

  /** Nobody asked for Spark's jars, so the failure must say why they were needed. */
  private static Failure unmade(String name, Failure cause) {
    return cause
        .at("cannot make the runtime \"" + name + "\" from the upstreams")
        .withRemedy(
            "use an upstream that has Spark, or make it with ",
            Operation.ADD_RUNTIME_FROM_HOME.on(name),
            "; then run this again, or sync the set beside a daemon. To go without the check, take"
                + " runtime and relocate out of the set");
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

  /** A folder with the jars of Apache's release, which are fetched once and kept in the cache. */
  public Path cachedRelease(String spark, String scala, Progress progress) {
    Path home =
        mirror
            .store()
            .folder()
            .root()
            .resolve("cache")
            .resolve(("spark-" + spark + "_" + scala).replaceAll("[^\\w.-]", "_"));
    if (Files.isDirectory(home.resolve("jars"))) {
      return home;
    }
    try (Staging staging = mirror.store().stage()) {
      Path jars = staging.scratch();
      DurableFiles.createFolders(jars);
      for (Input jar : release(staging, progress).jars(spark, scala)) {
        Files.copy(
            requireNonNull(jar.file()),
            jars.resolve(jar.label()),
            StandardCopyOption.REPLACE_EXISTING);
      }
      DurableFiles.fsync(DurableFiles.list(jars));
      mirror
          .store()
          .change(
              () -> {
                if (!Files.isDirectory(home.resolve("jars"))) {
                  DurableFiles.publish(Map.of(home.resolve("jars"), jars));
                }
              });
      return home;
    } catch (IOException e) {
      throw Failure.io("write " + home, e);
    }
  }

  private SparkRelease release(Staging staging, Progress progress) {
    progress.step("fetching Spark's jars");
    return new SparkRelease(
        new Closures(mirror.store().repository(), mirror.upstreams(), staging, progress), staging);
  }
}
