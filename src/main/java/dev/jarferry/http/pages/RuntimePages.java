package dev.jarferry.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jarferry.app.Mirror;
import dev.jarferry.app.runtimes.AddRuntime;
import dev.jarferry.app.runtimes.ExportRuntime;
import dev.jarferry.app.runtimes.ImportRuntime;
import dev.jarferry.app.runtimes.ListRuntimes;
import dev.jarferry.app.runtimes.RemoveRuntime;
import dev.jarferry.app.runtimes.RuntimeSummary;
import dev.jarferry.app.transfer.Upload;
import dev.jarferry.io.DurableFiles;
import dev.jarferry.jobs.Job;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Failure;
import dev.jarferry.runtime.RuntimeIndex;
import dev.jarferry.runtime.Runtimes;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** An admin's page for the fingerprints. No form names a folder on the mirror's host. */
public final class RuntimePages {
  private final Services services;
  private final Mirror mirror;

  public record View(List<RuntimeSummary> runtimes, boolean offline, long maxBytes) {}

  RuntimePages(Services services) {
    this.services = services;
    this.mirror = services.mirror();
  }

  void list(Page page) {
    page.render(
        "admin/runtimes",
        new View(
            new ListRuntimes(mirror).run().runtimes(),
            services.offline(),
            mirror.settings().daemon().maxImportBytes()));
  }

  void download(Page page) {
    String name = page.call().param("name");
    page.download(
        name + Runtimes.EXTENSION, "application/zip", new ExportRuntime(mirror).bytes(name));
  }

  Next add(Page page) {
    Form form = page.form();
    String release = form.text("release");
    if (release.isEmpty() == form.text("jars").isEmpty()) {
      throw Failure.invalid(
          "a runtime is made from a Spark version or from a list of jars",
          "fill in one of the two");
    }
    String name = form.filled("name").orElse(release.isEmpty() ? "" : "spark-" + release);
    Integer java =
        form.filled("java")
            .filter(text -> text.matches("\\d{1,2}"))
            .map(Integer::valueOf)
            .orElse(null);
    if (!release.isEmpty()) {
      return start(
          page,
          new AddRuntime.Request(
              name,
              RuntimeIndex.Source.MAVEN,
              release,
              form.filled("scala").orElse(null),
              java,
              List.of()),
          job -> {});
    }
    Upload staging = new Upload(mirror);
    try {
      Path list = staging.place().resolve("the list");
      DurableFiles.write(list, form.raw("jars").getBytes(UTF_8), staging.place());
      return start(
          page,
          new AddRuntime.Request(
              name, RuntimeIndex.Source.JAR_LIST, list.toString(), null, java, List.of()),
          job -> staging.close());
    } catch (RuntimeException refused) {
      staging.close();
      throw refused;
    }
  }

  Next upload(Page page) {
    try (Upload staging = new Upload(mirror)) {
      Path file =
          page.receiveFile(staging.place(), "choose one that ends in " + Runtimes.EXTENSION);
      RuntimeSummary runtime =
          new ImportRuntime(mirror)
              .run(new ImportRuntime.Request(file, page.form().filled("name").orElse(null)));
      services.audit().record(page.call().who(), "runtime import", runtime.name());
      return Next.to(Address.RUNTIMES.template, "The runtime " + runtime.name() + " is imported.");
    }
  }

  Next remove(Page page) {
    Warnings warnings = new Warnings();
    String name = new RemoveRuntime(mirror).run(page.form().text("name"), warnings).removed();
    services.audit().record(page.call().who(), "runtime remove", name);
    return Next.to(
        Address.RUNTIMES.template,
        "The runtime "
            + name
            + " is removed"
            + warnings.all().stream().map(warning -> "; " + warning.message()).collect(joining())
            + ".");
  }

  private Next start(Page page, AddRuntime.Request request, Consumer<Job> whenEnded) {
    return Next.watch(services.tasks().addRuntime(request, page.call().who(), whenEnded));
  }
}
