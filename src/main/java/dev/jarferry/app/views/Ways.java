package dev.jarferry.app.views;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.views.SparkConf.Way;
import dev.jarferry.model.Assembly;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.Operation;
import dev.jarferry.model.SetDefinition;
import dev.jarferry.model.Syntasa;
import dev.jarferry.runtime.PythonCode;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The ways in which Spark can load one revision. */
final class Ways {
  private static final String SETTINGS_FILE = "/etc/spark/ivysettings.xml";
  private static final String INSTALL_FIRST =
      "Put the jars there first: " + Operation.INSTALL.on().command();

  private final Lock lock;
  private final String base;
  private final boolean closedReading;
  private final List<Jar> withPython;

  /** {@code base} is the daemon's address, without a slash at the end. */
  Ways(Lock lock, String base, Mirror mirror) {
    this.lock = lock;
    this.base = base;
    this.closedReading = mirror.settings().daemon().closedReading();
    this.withPython =
        lock.jars().stream()
            .filter(jar -> PythonCode.isIn(mirror.store().repository().locate(jar.path())))
            .toList();
  }

  /** Only a settings file can hold a token, so closed reading leaves one way. */
  List<Way> throughTheResolver() {
    List<Way> ways = new ArrayList<>();
    ways.add(
        resolving(
            "ivy-settings",
            "Through spark.jars.packages, with a settings file",
            Map.of("spark.jars.ivySettings", SETTINGS_FILE),
            "It must be a local file where spark-submit runs; any path will do:",
            "  curl "
                + (closedReading ? "-H \"Authorization: Bearer $READ_TOKEN\" " : "")
                + "-o "
                + SETTINGS_FILE
                + " "
                + base
                + "/ivysettings.xml",
            "On Kubernetes in cluster mode, the driver's pod needs it at that path too."));
    if (!closedReading) {
      ways.add(
          resolving(
              "repositories",
              "Through spark.jars.packages, with no file",
              Map.of("spark.jars.repositories", base + "/maven/"),
              "Spark asks the public hosts first, so each start waits for them to fail."));
      ways.add(
          resolving(
              "environment",
              "Through spark.jars.packages, with an environment variable",
              Map.of(),
              "Set it where spark-submit runs, and Spark asks the mirror in place of the public"
                  + " hosts:",
              "  export DEFAULT_ARTIFACT_REPOSITORY=" + base + "/maven/"));
    }
    return ways;
  }

  List<Way> ofTheFlatList() {
    List<Way> ways = new ArrayList<>();
    if (!closedReading) {
      ways.add(
          listing(
              "jars", "As plain addresses, with no resolver", List.of(), Map.of(), lock.jars()));
    }
    ways.add(
        new Way(
            "syntasa",
            "In Syntasa, from " + Syntasa.JARS_FOLDER,
            List.of(INSTALL_FIRST),
            Syntasa.settings(names(lock.jars()), names(withPython), Syntasa.JARS_FOLDER)));
    return lock.jars().isEmpty() ? List.of() : ways;
  }

  private Way resolving(String id, String title, Map<String, String> source, String... remarks) {
    SetDefinition definition = lock.definition();
    List<String> notes = new ArrayList<>(List.of(remarks));
    List<Jar> unfetched =
        new ArrayList<>(
            lock.jars().stream().filter(jar -> jar.missedBySpark() || isOwn(jar)).toList());
    List<Coordinate> packages = new ArrayList<>();
    if (closedReading) {
      // Spark sends the token only for what it resolves, and an own file has a coordinate.
      unfetched.stream().filter(Ways::isOwn).map(Jar::coordinate).forEach(packages::add);
      unfetched.removeIf(Ways::isOwn);
      if (!unfetched.isEmpty()) {
        notes.add("Spark sends no token for spark.jars, so that line names installed files.");
        notes.add(INSTALL_FIRST);
      }
    }
    if (lock.assembly().servedAs() != null) {
      packages.add(lock.assembly().servedAs());
      notes.add("The coordinate of a relocated set needs Spark 3.2 or later.");
    } else if (!definition.kind().hasFlatList() && definition.packages().size() > 1) {
      packages.add(definition.packages().get(0));
      notes.add("This set is a catalogue: name those of its packages that your job needs.");
    } else {
      packages.addAll(definition.packages());
    }
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("spark.jars.packages", commaSeparated(packages.stream()));
    if (!definition.excludes().isEmpty()) {
      settings.put("spark.jars.excludes", commaSeparated(definition.excludes().stream()));
    }
    settings.putAll(source);
    return listing(id, title, notes, settings, unfetched);
  }

  /** Completes a way by the jars that Spark must be given one by one. */
  private Way listing(
      String id, String title, List<String> remarks, Map<String, String> given, List<Jar> jars) {
    List<String> notes = new ArrayList<>(remarks);
    Map<String, String> settings = new LinkedHashMap<>(given);
    if (!jars.isEmpty()) {
      settings.put("spark.jars", commaSeparated(jars.stream().map(this::address)));
      notes.add(
          "spark-submit --jars replaces spark.jars without a word, so add your jars to this line.");
    }
    if (jars.stream().anyMatch(withPython::contains)) {
      settings.put(
          Syntasa.PYTHON_FILES,
          commaSeparated(jars.stream().filter(withPython::contains).map(this::address)));
      notes.add("In the same way, --py-files replaces " + Syntasa.PYTHON_FILES + ".");
    }
    return new Way(id, title, notes, settings);
  }

  private String address(Jar jar) {
    return closedReading
        ? Syntasa.JARS_FOLDER + "/" + jar.file()
        : base + "/maven/" + jar.path().urlEncoded();
  }

  private static boolean isOwn(Jar jar) {
    return Assembly.isMadeHere(jar.source());
  }

  private static List<String> names(List<Jar> jars) {
    return jars.stream().map(Jar::file).toList();
  }

  private static String commaSeparated(Stream<?> items) {
    return items.map(Object::toString).collect(joining(","));
  }
}
