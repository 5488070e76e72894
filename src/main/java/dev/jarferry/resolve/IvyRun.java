package dev.jarferry.resolve;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.jarferry.io.DurableFiles;
import dev.jarferry.model.Coordinate;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Lock;
import dev.jarferry.model.ModulePattern;
import dev.jarferry.model.RepoPath;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import javax.xml.parsers.DocumentBuilderFactory;
import org.apache.ivy.Ivy;
import org.apache.ivy.core.IvyContext;
import org.apache.ivy.core.cache.ArtifactOrigin;
import org.apache.ivy.core.module.descriptor.Artifact;
import org.apache.ivy.core.module.descriptor.DependencyDescriptor;
import org.apache.ivy.core.module.descriptor.ModuleDescriptor;
import org.apache.ivy.core.module.id.ModuleRevisionId;
import org.apache.ivy.core.report.ResolveReport;
import org.apache.ivy.core.resolve.IvyNode;
import org.apache.ivy.core.resolve.ResolveData;
import org.apache.ivy.core.resolve.ResolveOptions;
import org.apache.ivy.core.resolve.ResolvedModuleRevision;
import org.apache.ivy.core.settings.IvySettings;
import org.apache.ivy.plugins.resolver.IBiblioResolver;
import org.apache.ivy.util.DefaultMessageLogger;
import org.apache.ivy.util.Message;
import org.jspecify.annotations.Nullable;

/** One resolution by the real Ivy under Spark's rules, with an empty cache. It downloads no jar. */
final class IvyRun {
  /** Ivy's time grows with about the cube of a chain's length. */
  static final int MAX_DEPTH = 50;

  /** Ivy reads a POM's first line twice, through a buffer that surely holds this many bytes. */
  private static final int SAFE_FIRST_LINE = 8_192;

  private static final int SILENT = -1;
  private static final Pattern ENVIRONMENT = Pattern.compile("\\$\\{env\\.(\\w+)}");

  static {
    Message.setDefaultLogger(new DefaultMessageLogger(SILENT));
    // Ivy makes a parser for each POM, and Java would search every jar for a provider each time.
    System.setProperty(
        DocumentBuilderFactory.class.getName(),
        DocumentBuilderFactory.newDefaultInstance().getClass().getName());
  }

  private final Reads reads;
  private final List<ModulePattern> excludes;
  private final Set<Lock.Range> ranges = new LinkedHashSet<>();

  /** The module being loaded, then its parents or imports. */
  private final List<ModuleRevisionId> loading = new ArrayList<>();

  private List<ModuleRevisionId> failedChain = List.of();
  private List<ModuleRevisionId> failedCallers = List.of();
  private String failedBecause = "";

  IvyRun(Reads reads, List<ModulePattern> excludes) {
    this.reads = reads;
    this.excludes = excludes;
  }

  /**
   * Resolves {@code roots} together, on the Java that {@code pomView} makes the POMs see.
   *
   * @throws Unresolved if Spark would fail, or a file cannot be read
   */
  SparkClosure resolve(List<Coordinate> roots, UnaryOperator<String> pomView, Path cache) {
    Ivy ivy = start(pomView, cache);
    try {
      ResolveOptions options = new ResolveOptions().setDownload(false);
      ModuleDescriptor request = SparkRules.request(roots, excludes);
      ResolveReport report = new ResolveReport(request);
      IvyContext.getContext().setResolveData(new IvyMediation(ivy.getResolveEngine(), options));
      report.setDependencies(
          List.of(ivy.getResolveEngine().getDependencies(request, options, report)),
          options.getArtifactFilter());
      if (report.hasError() || reads.fault().isPresent()) {
        throw unresolved(report);
      }
      IvyGraph graph = new IvyGraph(report, roots, excludes);
      return new SparkClosure(
          graph.graph(),
          graph.files(),
          graph.jars(),
          graph.askedInParts(),
          List.copyOf(ranges),
          new TreeSet<>(reads.files().keySet()));
    } catch (StackOverflowError e) {
      throw new Failure(
          Failure.Code.UNRESOLVABLE,
          "Spark's resolver cannot handle the graph of " + roots + ": " + e,
          "use other versions, or exclude part of it");
    } finally {
      ivy.popContext();
      DurableFiles.delete(cache);
    }
  }

  /** An Ivy with its context pushed, which the caller must pop. */
  Ivy start(UnaryOperator<String> pomView, Path cache) {
    Ivy ivy = new Ivy();
    ivy.getLoggerEngine().setDefaultLogger(new DefaultMessageLogger(SILENT));
    ivy.setSettings(settings(pomView, cache));
    ivy.bind();
    ivy.pushContext();
    return ivy;
  }

  private IvySettings settings(UnaryOperator<String> pomView, Path cache) {
    IvySettings settings = new IvySettings();
    settings.setDefaultIvyUserDir(cache.toFile());
    settings.setDefaultCache(cache.toFile());
    IvyCache descriptors = new IvyCache(settings, cache, reads);
    settings.setDefaultRepositoryCacheManager(descriptors);
    settings.setVariable("ivy.maven.lookup.sources", "false");
    settings.setVariable("ivy.maven.lookup.javadoc", "false");
    IBiblioResolver resolver = new WatchedResolver(descriptors);
    resolver.setName("mirror");
    resolver.setM2compatible(true);
    resolver.setRoot(IvyRepository.ROOT);
    resolver.setDescriptor("required");
    resolver.setChecksums("");
    resolver.setRepository(new IvyRepository(reads, pom -> withoutEnvironment(pomView.apply(pom))));
    settings.addResolver(resolver);
    settings.setDefaultResolver(resolver.getName());
    return settings;
  }

  /** Ivy lets a POM read this process's environment, which the cluster does not have. */
  private static String withoutEnvironment(String pom) {
    return ENVIRONMENT
        .matcher(pom)
        .replaceAll(use -> System.getenv(use.group(1)) == null ? "$0" : "\\${unset.$1}");
  }

  private Unresolved unresolved(ResolveReport report) {
    if (failedChain.isEmpty()) {
      IvyNode node = report.getUnresolvedDependencies()[0];
      failedChain = List.of(node.getId());
      failedBecause = node.getProblemMessage();
    }
    List<String> path = new ArrayList<>(failedCallers.stream().map(IvyGraph::name).toList());
    failedChain.forEach(id -> path.add(0, IvyGraph.name(id)));
    ModuleRevisionId culprit = failedChain.get(failedChain.size() - 1);
    Optional<Coordinate> coordinate = IvyGraph.coordinate(culprit);
    String module = failedChain.get(0).getOrganisation() + ":" + failedChain.get(0).getName();
    if (reads.fault().isPresent()) {
      return Unresolved.because(reads.fault().get(), path, module);
    }
    if (coordinate.isPresent()
        && !reads.files().containsKey(coordinate.get().pom())
        && failedBecause.isEmpty()) {
      return Unresolved.absent(coordinate.get().pom(), path, module);
    }
    String reason =
        failedBecause.isEmpty()
            ? coordinate.map(found -> whyUnreadable(found.pom())).orElse("no version matches")
            : failedBecause.strip().replaceAll("\\s+", " ");
    return Unresolved.because(
        new Failure(
            Failure.Code.UNRESOLVABLE,
            "Spark cannot resolve " + IvyGraph.name(culprit) + ": " + reason,
            "use another version"),
        path,
        module);
  }

  /** Ivy only logs a fault in reading, and goes on as if the POM were absent. */
  private String whyUnreadable(RepoPath pom) {
    Path file = requireNonNull(reads.files().get(pom));
    try (BufferedReader text = Files.newBufferedReader(file, ISO_8859_1)) {
      int firstLine = requireNonNullElse(text.readLine(), "").length();
      return firstLine > SAFE_FIRST_LINE
          ? "the first line of its POM has "
              + firstLine
              + " characters, and Spark's Ivy cannot read such a line"
          : "its POM cannot be read: " + String.join("; ", Message.getProblems());
    } catch (IOException e) {
      throw Failure.io("read " + file, e);
    }
  }

  /** Notes what each range selects and where loading first fails, and warms the next POMs. */
  private final class WatchedResolver extends IBiblioResolver {
    private final IvyCache cache;

    WatchedResolver(IvyCache cache) {
      this.cache = cache;
    }

    @Override
    public @Nullable ArtifactOrigin locate(Artifact jar) {
      try {
        return cache.answer(jar, ArtifactOrigin.class, () -> super.locate(jar));
      } catch (ParseException e) {
        throw new IllegalStateException(e);
      }
    }

    @Override
    public @Nullable ResolvedModuleRevision getDependency(
        DependencyDescriptor dependency, ResolveData data) throws ParseException {
      return cache.answer(
          dependency.getDependencyRevisionId(),
          ResolvedModuleRevision.class,
          () -> load(dependency, data));
    }

    private @Nullable ResolvedModuleRevision load(DependencyDescriptor dependency, ResolveData data)
        throws ParseException {
      ModuleRevisionId asked = dependency.getDependencyRevisionId();
      List<ModuleRevisionId> callers = IvyGraph.callers(data.getCurrentVisitNode());
      loading.add(asked);
      try {
        if (loading.size() + callers.size() > MAX_DEPTH) {
          throw new ParseException(
              "the chain of dependencies and parents is longer than the limit of " + MAX_DEPTH, 0);
        }
        if (!Coordinate.isDynamic(asked.getRevision())) {
          // Ivy would turn a slash or ".." into a path.
          reads.guarded(
              () -> new Coordinate(asked.getOrganisation(), asked.getName(), asked.getRevision()));
        }
        ResolvedModuleRevision found = super.getDependency(dependency, data);
        if (found == null) {
          failed(callers, "");
        } else {
          loaded(asked, found.getDescriptor());
        }
        return found;
      } catch (ParseException | RuntimeException e) {
        failed(callers, String.valueOf(e.getMessage()));
        throw e;
      } finally {
        loading.remove(loading.size() - 1);
      }
    }

    private void failed(List<ModuleRevisionId> callers, String reason) {
      if (failedChain.isEmpty()) {
        failedChain = List.copyOf(loading);
        failedCallers = callers;
        failedBecause = reason;
      }
    }

    private void loaded(ModuleRevisionId asked, ModuleDescriptor found) {
      if (Coordinate.isDynamic(asked.getRevision())) {
        IvyGraph.coordinate(found.getResolvedModuleRevisionId())
            .ifPresent(selected -> ranges.add(new Lock.Range(selected, asked.getRevision())));
      }
      for (DependencyDescriptor next : found.getDependencies()) {
        ModuleRevisionId id = next.getDependencyRevisionId();
        if (loading.size() == 1
            && SparkRules.isRequired(next)
            && !IvyGraph.matches(excludes, id)
            && !IvyGraph.matches(SparkRules.ALWAYS_EXCLUDED, id)) {
          IvyGraph.coordinate(id).map(Coordinate::pom).ifPresent(reads::prefetch);
        }
      }
    }
  }
}
