package dev.jarferry.resolve;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Graph;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.StoredFile;
import dev.jarferry.resolve.maven.MavenClosure;
import dev.jarferry.resolve.spark.SparkClosure;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one list of roots needs, fetched.
 *
 * @param java the version of Java that {@code spark} and {@code jars} are for
 * @param otherJavas Spark's answer on each Java where it is another one
 * @param graph Spark's, with the modules that it loses
 * @param jars Spark's class path, with the jars that it loses
 * @param lost why Spark loses each of those
 * @param warnings what else is true of this closure whenever it is resolved
 */
record Closure(
    List<Coordinate> roots,
    String java,
    SparkClosure spark,
    Map<String, SparkClosure> otherJavas,
    @Nullable MavenClosure maven,
    Graph graph,
    List<Jar> jars,
    Map<Jar, String> lost,
    Set<Lock.Range> ranges,
    Set<StoredFile> files,
    List<String> warnings) {}
