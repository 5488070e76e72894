package dev.jarferry.http.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jarferry.bundle.BundleFolder;
import dev.jarferry.jobs.Job;
import dev.jarferry.model.CheckReport;
import java.net.URLEncoder;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Collection;
import java.util.Locale;

/** Turns values into the words that templates show. */
public final class Words {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm 'UTC'", Locale.ROOT).withZone(ZoneOffset.UTC);

  private Words() {}

  /** As in "1 jar" and "1,200 jars". */
  public static String count(long number, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
  }

  public static String join(Collection<?> items, String separator) {
    return items.stream().map(Object::toString).collect(joining(separator));
  }

  /** A file's name as part of an address. */
  public static String encode(String name) {
    return URLEncoder.encode(name, UTF_8).replace("+", "%20");
  }

  public static String time(Instant instant) {
    return TIME.format(instant);
  }

  public static String title(Job job) {
    return switch (job.kind()) {
          case SYNC -> "Sync ";
          case EXPORT -> "Export ";
          case CHECK -> "Check ";
          case IMPORT -> "Import ";
          case VERSIONS -> "Versions of ";
        }
        + job.subject();
  }

  /** How long a job ran, or has run so far; empty while it is queued. */
  public static String duration(Job job) {
    if (job.started() == null) {
      return "";
    }
    Instant end = job.finished() == null ? Instant.now() : Instant.parse(job.finished());
    long seconds = Duration.between(Instant.parse(job.started()), end).toSeconds();
    if (seconds >= 60) {
      return seconds / 60 + " min " + seconds % 60 + " s";
    }
    return seconds < 1 ? "under 1 s" : seconds + " s";
  }

  public static String headline(CheckReport report) {
    String headline =
        switch (report.verdict()) {
          case RUNS -> "Runs on " + report.runtime();
          case REPLACED -> "Links, but " + report.runtime() + " runs its own version";
          case BREAKS -> "Breaks on " + report.runtime();
        };
    return report.accepted() == 0
        ? headline
        : headline + ", with " + count(report.accepted(), "accepted finding");
  }

  /** A bundle's kind, as its manifest has it. */
  public static String kind(BundleFolder.Bundle bundle) {
    return bundle.kind().isEmpty() ? "whole" : String.join(", ", bundle.kind());
  }
}
