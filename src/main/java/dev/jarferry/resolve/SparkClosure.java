package dev.jarferry.resolve;

import dev.jarferry.model.Graph;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.RepoPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * Spark's answer for one list of roots.
 *
 * @param downloads the files that Spark then downloads, jars or not
 * @param lost jars that the POMs ask for and that some Spark loses without an error
 * @param read the files that were read to get here, and where they lie
 */
record SparkClosure(
    Graph graph,
    List<RepoPath> downloads,
    List<Jar> jars,
    List<Lost> lost,
    List<Lock.Range> ranges,
    Map<RepoPath, Path> read) {
  /** {@code why} completes "Spark loses it because …". */
  record Lost(Jar jar, String why) {}
}
