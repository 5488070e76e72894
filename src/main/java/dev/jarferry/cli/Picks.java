package dev.jarferry.cli;

import static java.util.stream.Collectors.joining;

import dev.jarferry.app.versions.Choice;
import dev.jarferry.app.versions.Picked;
import java.util.stream.Stream;

/** Words what a search for a release found. */
final class Picks {
  private Picks() {}

  static String describe(Picked picked) {
    return Stream.concat(
            picked.picks().stream().map(pick -> "picked " + pick.best() + details(pick)),
            Stream.of(SyncCommand.describe(picked.synced())))
        .collect(joining("\n"));
  }

  /** Indented lines, each with a line break before it. */
  static String details(Choice choice) {
    return Stream.of(
            choice.reasons().stream().map(reason -> "passed over " + reason),
            Stream.ofNullable(choice.relocated()).map(release -> release + " runs with --relocate"),
            choice.notes().stream().map(note -> "note: " + note))
        .flatMap(lines -> lines)
        .map(line -> "\n  " + line)
        .collect(joining());
  }
}
