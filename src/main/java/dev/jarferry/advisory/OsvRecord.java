package dev.jarferry.advisory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.jarferry.advisory.Advisory.Affected;
import dev.jarferry.advisory.Advisory.Event;
import dev.jarferry.model.Failure;
import dev.jarferry.model.Severity;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import us.springett.cvss.Cvss;
import us.springett.cvss.CvssV2;

/** Reads one record in OSV's schema. Fields that it does not need may hold anything. */
final class OsvRecord {
  private static final Pattern ID = Pattern.compile("\\w[\\w.:-]{0,199}");
  private static final Pattern MODULE = Pattern.compile("[^\\s:]{1,300}:[^\\s:]{1,300}");

  /** Maven's order takes a level of the stack for each part of a version. */
  private static final int MAX_VERSION_LENGTH = 256;

  private static final int MAX_SUMMARY_LENGTH = 300;

  private record Rating(Severity severity, @Nullable Double score) {}

  private OsvRecord() {}

  /** Fails with the reason if {@code json} is no such record. */
  static Advisory parse(JsonNode json) {
    String id = json.path("id").asText();
    if (!json.path("id").isTextual() || !ID.matcher(id).matches()) {
      throw bad("it has no id");
    }
    List<Affected> affected =
        json.hasNonNull("withdrawn")
            ? List.of()
            : list(json, "affected")
                .filter(
                    one ->
                        one.at("/package/ecosystem").asText().strip().matches("(?is)Maven(:.*)?"))
                .map(one -> affected(one, json))
                .toList();
    String summary =
        Stream.of("summary", "details")
            .flatMap(field -> json.path(field).asText("").lines())
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .findFirst()
            .orElse("");
    return new Advisory(
        id,
        time(json.path("modified").asText()).toString(),
        list(json, "aliases")
            .map(JsonNode::asText)
            .filter(ID.asMatchPredicate())
            .distinct()
            .sorted()
            .toList(),
        summary.length() > MAX_SUMMARY_LENGTH
            ? summary.substring(0, MAX_SUMMARY_LENGTH) + "..."
            : summary,
        affected);
  }

  static Instant time(String modified) {
    try {
      return OffsetDateTime.parse(modified).toInstant();
    } catch (DateTimeParseException e) {
      throw bad("\"modified\" is not a time like 2027-06-30T12:00:00Z");
    }
  }

  private static Affected affected(JsonNode one, JsonNode record) {
    String module = one.at("/package/name").asText().strip();
    if (!MODULE.matcher(module).matches()) {
      throw bad("a package's name is not group:artifact");
    }
    Rating rating =
        byVector(one)
            .or(() -> byVector(record))
            .or(() -> byWord(one))
            .or(() -> byWord(record))
            .orElse(new Rating(Severity.UNKNOWN, null));
    return new Affected(
        module,
        rating.severity(),
        rating.score(),
        list(one, "versions").map(OsvRecord::version).toList(),
        list(one, "ranges")
            .filter(range -> !range.path("type").asText().equals("GIT"))
            .map(OsvRecord::events)
            .toList());
  }

  private static List<Event> events(JsonNode range) {
    List<Event> events = new ArrayList<>();
    for (JsonNode event : list(range, "events").toList()) {
      for (Advisory.Kind kind : Advisory.Kind.values()) {
        Optional.ofNullable(event.get(kind.name().toLowerCase(Locale.ROOT)))
            .ifPresent(at -> events.add(new Event(kind, version(at))));
      }
    }
    if (events.stream().noneMatch(event -> event.kind() == Advisory.Kind.INTRODUCED)) {
      throw bad("a range has no \"introduced\"");
    }
    return events;
  }

  private static String version(JsonNode text) {
    if (!text.isTextual()
        || text.asText().isBlank()
        || text.asText().length() > MAX_VERSION_LENGTH) {
      throw bad("a version is not text of 1 to " + MAX_VERSION_LENGTH + " characters");
    }
    return text.asText().strip();
  }

  private static Optional<Rating> byVector(JsonNode owner) {
    return list(owner, "severity")
        .flatMap(severity -> rate(severity.path("score").asText()).stream())
        .max(
            Comparator.comparing(Rating::severity)
                .thenComparing(rating -> Objects.requireNonNull(rating.score())));
  }

  private static Optional<Rating> rate(String vector) {
    try {
      Cvss cvss = Cvss.fromVector(vector);
      double score = cvss.calculateScore().getBaseScore();
      // Version 2 has no level above "high".
      return Optional.of(
          new Rating(
              score >= 9 && !(cvss instanceof CvssV2)
                  ? Severity.CRITICAL
                  : score >= 7 ? Severity.HIGH : score >= 4 ? Severity.MEDIUM : Severity.LOW,
              score));
    } catch (RuntimeException notAVector) {
      return Optional.empty();
    }
  }

  private static Optional<Rating> byWord(JsonNode owner) {
    return Stream.of("database_specific", "ecosystem_specific")
        .flatMap(field -> Severity.named(owner.path(field).path("severity").asText()).stream())
        .findFirst()
        .map(severity -> new Rating(severity, null));
  }

  private static Stream<JsonNode> list(JsonNode owner, String field) {
    if (owner.hasNonNull(field) && !owner.get(field).isArray()) {
      throw bad("\"" + field + "\" is not a list");
    }
    return owner.path(field).valueStream();
  }

  private static Failure bad(String reason) {
    return Failure.invalid(reason, "correct the record");
  }
}
