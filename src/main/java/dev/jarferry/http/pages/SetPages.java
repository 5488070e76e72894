package dev.jarferry.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.access.ManageKeys;
import dev.jarferry.app.transfer.ListBundles;
import dev.jarferry.app.views.DiffRevisions;
import dev.jarferry.app.views.ListRevisions;
import dev.jarferry.app.views.ListSets;
import dev.jarferry.app.views.ShowSet;
import dev.jarferry.app.views.SparkConf;
import dev.jarferry.bundle.BundleFolder;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Jar;
import dev.jarferry.model.Lock;
import dev.jarferry.model.RepoPath;
import dev.jarferry.model.SetName;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The pages that show sets: all of them, one, and what changed in one. */
public final class SetPages {
  private static final int LISTED_REVISIONS = 8;
  private static final int JOBS_SEARCHED = 50;

  private final Services services;
  private final Mirror mirror;
  private final ListRevisions revisions;

  /** {@code transfer} is the last export of several sets, while its files are there. */
  public record Home(List<Row> sets, boolean offline, @Nullable Job transfer) {}

  public record Row(ListSets.Summary set, BundleFolder.@Nullable Bundle bundle) {}

  /**
   * A set's page.
   *
   * @param done the job that led here, if it has just succeeded
   * @param lastSync for a set that is behind its file, the job that last tried to sync it
   * @param lastLook the job that last looked for newer versions
   * @param content null until the set has a revision
   */
  public record View(
      ListSets.Summary summary,
      @Nullable Job done,
      @Nullable Job lastSync,
      @Nullable Job lastLook,
      boolean offline,
      @Nullable Content content) {

    public boolean imported() {
      return summary.state() == ListSets.State.IMPORTED;
    }
  }

  /**
   * What the current revision holds; {@code ways} lead from each jar up to a library of the set.
   */
  public record Content(
      ShowSet.Result set,
      SparkConf.Result settings,
      GraphPicture graph,
      Map<RepoPath, List<Coordinate>> ways,
      Bundles bundles,
      List<ListRevisions.Revision> revisions,
      List<Integer> allRevisions) {}

  /** {@code keyId} is null until the mirror has a key. */
  public record Bundles(
      BundleFolder.@Nullable Export current,
      List<BundleFolder.Bundle> others,
      @Nullable String keyId) {}

  public record Changes(DiffRevisions.Result diff, List<Integer> revisions) {}

  SetPages(Services services) {
    this.services = services;
    this.mirror = services.mirror();
    this.revisions = new ListRevisions(mirror);
  }

  void home(Page page) {
    ListBundles bundles = new ListBundles(mirror);
    List<Row> rows =
        new ListSets(mirror)
            .run().sets().stream()
                .map(set -> new Row(set, bundles.of(set.name()).findFirst().orElse(null)))
                .toList();
    Optional<Job> transfer =
        last(
            job ->
                job.outcome() != null
                    && job.outcome().sets().size() > 1
                    && !job.outcome().files().isEmpty()
                    && Files.exists(bundles.locate(job.outcome().files().get(0))));
    page.render("home", new Home(rows, services.offline(), transfer.orElse(null)));
  }

  void show(Page page) {
    SetName set = page.set();
    if (!new ListSets(mirror).names().contains(set)) {
      throw new Failure(
          Failure.Code.NOT_FOUND,
          "there is no set \"" + set + "\"",
          "the first page lists all that this mirror has");
    }
    ListSets.Summary summary = new ListSets(mirror).summarize(set);
    boolean behind =
        summary.state() == ListSets.State.CHANGED || summary.state() == ListSets.State.UNSYNCED;
    page.render(
        "set",
        new View(
            summary,
            done(page).orElse(null),
            behind
                ? last(job -> job.kind() == Job.Kind.SYNC && job.subject().equals(set.value()))
                    .orElse(null)
                : null,
            last(job -> job.kind() == Job.Kind.VERSIONS && concerns(job, set)).orElse(null),
            services.offline(),
            summary.revision() == 0 ? null : content(page, mirror.currentLock(set))));
  }

  void changes(Page page) {
    int from = page.call().number("from", 0, Integer.MAX_VALUE, 0);
    int to = page.call().number("to", 0, Integer.MAX_VALUE, 0);
    DiffRevisions.Result diff =
        new DiffRevisions(mirror)
            .diff(
                new DiffRevisions.Request(
                    page.set(), from == 0 ? null : from, to == 0 ? null : to));
    page.render("changes", new Changes(diff, revisions.numbers(page.set())));
  }

  void publicKey(Page page) {
    ManageKeys.Key key = new ManageKeys(mirror).show();
    page.download(
        "jarferry-" + key.id() + ".pem", "application/x-pem-file", key.pem().getBytes(UTF_8));
  }

  private Content content(Page page, Lock lock) {

    return new Content(
        new ShowSet(mirror).describe(lock),
        new SparkConf(mirror).run(new SparkConf.Request(lock.set(), page.call().baseUrl())),
        GraphPicture.of(lock),
        ways(lock),
        bundles(lock),
        revisions.newest(lock.set(), LISTED_REVISIONS),
        revisions.numbers(lock.set()));
  }

  private Bundles bundles(Lock lock) {
    ListBundles folder = new ListBundles(mirror);
    Optional<BundleFolder.Export> current = folder.current(lock);
    return new Bundles(
        current.orElse(null),
        folder
            .of(lock.set())
            .filter(bundle -> !current.equals(Optional.of(bundle.first())))
            .toList(),
        new ManageKeys(mirror)
            .trusted().stream()
                .filter(ManageKeys.Key::own)
                .map(ManageKeys.Key::id)
                .findAny()
                .orElse(null));
  }

  private static Map<RepoPath, List<Coordinate>> ways(Lock lock) {
    Map<Coordinate, List<Coordinate>> shortest = lock.graph().shortestPaths();
    return Stream.concat(lock.jars().stream(), lock.closure().stream())
        .collect(
            toMap(
                Jar::path,
                jar -> jar.source().coordinate().map(shortest::get).orElse(List.of()),
                (first, same) -> first));
  }

  private Optional<Job> done(Page page) {
    return page.call()
        .query("job")
        .flatMap(services.jobs()::find)
        .filter(job -> concerns(job, page.set()));
  }

  private static boolean concerns(Job job, SetName set) {
    return job.outcome() != null && job.outcome().sets().contains(set);
  }

  /** A set's page is of use without its jobs, so it outlasts a fault of the catalog. */
  private Optional<Job> last(Predicate<Job> wanted) {
    try {
      return services.jobs().newest(0, JOBS_SEARCHED).stream().filter(wanted).findFirst();
    } catch (Failure toldUnderJobs) {
      return Optional.empty();
    }
  }
}
