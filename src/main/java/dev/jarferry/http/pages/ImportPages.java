package dev.jarferry.http.pages;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.access.ManageKeys;
import dev.jarferry.app.transfer.ImportBundle;
import dev.jarferry.app.transfer.Upload;
import dev.jarferry.http.Problem;
import dev.jarferry.io.Secrets;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Notice;
import dev.jarferry.model.Progress;
import io.undertow.util.StatusCodes;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Importing in two steps: an upload is verified and described, and waits to be confirmed. */
public final class ImportPages {
  /** A waiting upload takes disk space and holds up a prune, so it does not wait long. */
  public static final Duration PATIENCE = Duration.ofMinutes(15);

  private static final int MAX_WAITING = 8;

  private final Services services;
  private final Mirror mirror;
  private final Map<String, Waiting> waiting = new ConcurrentHashMap<>();

  public record View(List<ManageKeys.Key> trusted, long maxBytes, Job.@Nullable Fault fault) {}

  /** {@code ownKey} says whether this very mirror signed the bundle. */
  public record Preview(
      String id,
      String file,
      List<ImportBundle.Result> sets,
      boolean ownKey,
      List<Notice> warnings) {}

  private record Waiting(
      String who, Upload staging, BundleUpload.Received upload, Preview preview) {}

  private record Warnings(List<Notice> all) implements Progress {
    @Override
    public void step(String name) {}

    @Override
    public void advance(long done, long total) {}

    @Override
    public void warn(Notice notice) {
      all.add(notice);
    }
  }

  ImportPages(Services services) {
    this.services = services;
    this.mirror = services.mirror();
  }

  void ask(Page page) {
    ask(page, StatusCodes.OK, null);
  }

  void upload(Page page) {
    if (waiting.size() >= MAX_WAITING) {
      throw new Failure(
          Failure.Code.BUSY,
          MAX_WAITING + " uploads are waiting to be confirmed",
          "confirm or discard one, or try again in " + PATIENCE.toMinutes() + " minutes");
    }
    Upload staging = new Upload(mirror);
    Path folder = staging.place();
    String id = Secrets.random();
    try {
      BundleUpload.Received upload = BundleUpload.receive(page.call(), folder);
      waiting.put(id, new Waiting(page.call().who(), staging, upload, verify(id, upload)));
    } catch (RuntimeException | Error thrown) {
      staging.close();
      Failure failure = Failure.from(thrown);
      if (Problem.status(failure) >= StatusCodes.INTERNAL_SERVER_ERROR) {
        throw thrown;
      }
      ask(page, Problem.status(failure), withoutFolder(failure, folder));
      return;
    }
    CompletableFuture.delayedExecutor(PATIENCE.toSeconds(), TimeUnit.SECONDS)
        .execute(() -> drop(id));
    page.redirect("/import/" + id);
  }

  void preview(Page page) {
    page.render("importPreview", find(page).preview());
  }

  void confirm(Page page) {
    Waiting chosen = find(page);
    if (waiting.remove(chosen.preview().id()) == null) {
      throw gone();
    }
    Job job;
    try {
      job =
          services
              .tasks()
              .importFile(
                  chosen.upload().bundle(),
                  chosen.preview().file(),
                  chosen.upload().allowOlder(),
                  chosen.who(),
                  ended -> chosen.staging().close());
    } catch (RuntimeException refused) {
      chosen.staging().close();
      throw refused;
    }
    page.watch(job);
  }

  void discard(Page page) {
    drop(find(page).preview().id());
    page.redirect("/import");
  }

  void discardAll() {
    waiting.keySet().forEach(this::drop);
  }

  private Preview verify(String id, BundleUpload.Received upload) {
    Warnings warnings = new Warnings(new CopyOnWriteArrayList<>());
    List<ImportBundle.Result> sets =
        new ImportBundle(mirror)
            .preview(new ImportBundle.Request(upload.bundle(), null, upload.allowOlder()), warnings)
            .sets();
    boolean ownKey =
        trusted().stream()
            .anyMatch(key -> key.own() && key.id().equals(sets.get(0).bundle().keyId()));
    return new Preview(id, upload.bundle().getFileName().toString(), sets, ownKey, warnings.all());
  }

  private void ask(Page page, int status, Job.@Nullable Fault fault) {
    page.render(
        status, "import", new View(trusted(), mirror.settings().daemon().maxImportBytes(), fault));
  }

  private List<ManageKeys.Key> trusted() {
    return new ManageKeys(mirror).trusted();
  }

  private Waiting find(Page page) {
    return Optional.ofNullable(waiting.get(page.call().param("id")))
        .filter(upload -> upload.who().equals(page.call().who()))
        .orElseThrow(ImportPages::gone);
  }

  private void drop(String id) {
    Optional.ofNullable(waiting.remove(id)).ifPresent(upload -> upload.staging().close());
  }

  /** People know the file by its own name, not by where it was staged. */
  private static Job.Fault withoutFolder(Failure failure, Path folder) {
    return new Job.Fault(
        failure.code(),
        failure.getMessage().replace(folder + "/", ""),
        failure.remedy().text(),
        failure.remedy(),
        failure.details());
  }

  private static Failure gone() {
    return new Failure(
        Failure.Code.NOT_FOUND,
        "this upload was imported or discarded, or waited more than "
            + PATIENCE.toMinutes()
            + " minutes",
        "look for it under Jobs, or upload the bundle again");
  }
}
