package dev.jarferry.resolve;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.StoredFile;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one list of roots needs, fetched.
 *
 * @param jars Spark's class path, with the jars that it loses
 * @param warnings what is true of this closure whenever it is resolved
 */
record Closure(
    List<Coordinate> roots,
    SparkClosure spark,
    @Nullable MavenClosure maven,
    List<Jar> jars,
    Set<Lock.Range> ranges,
    Set<StoredFile> files,
    List<String> warnings) {}
