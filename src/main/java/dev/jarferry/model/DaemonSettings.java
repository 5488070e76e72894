package dev.jarferry.model;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The settings that only the daemon uses.
 *
 * @param closedReading whether reading needs a token too
 * @param refresh how often sets are resolved afresh; zero for never
 * @param inbox the folder that is watched for bundles, if it is not the data folder's own
 * @param installTo where the jars of an imported set are put, if anywhere
 * @param installSets the sets that are installed; with none, all
 * @param grace how long running downloads may take once the daemon is told to stop
 */
public record DaemonSettings(
    @Nullable Tls tls,
    boolean closedReading,
    Duration refresh,
    @Nullable Path inbox,
    @Nullable Path installTo,
    List<SetName> installSets,
    long maxDeployBytes,
    long maxImportBytes,
    String logLevel,
    @Nullable Path accessLog,
    Duration grace) {

  /** PEM files: the server's certificate followed by its chain, and its private key. */
  public record Tls(Path certificate, Path key) {}
}
