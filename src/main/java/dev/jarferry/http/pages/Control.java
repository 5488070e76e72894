package dev.jarferry.http.pages;

import dev.jarferry.model.Operation;
import org.jspecify.annotations.Nullable;

/**
 * An operation as the pages offer it.
 *
 * @param path the page that has the control, if it is not the one that the reader is on
 * @param onHost whether the pages have none, so that {@code label} is a command for the operator
 */
public record Control(String label, @Nullable String path, boolean onHost) {

  public static Control of(Operation.Offer offer) {
    return switch (offer.operation()) {
      case ADD -> at("/new-set", "New set");
      case EXCLUDE -> ofSet(offer, "/edit", "Leave out " + offer.arguments().get(1));
      case SET_EXCLUDES -> here("Leave out");
      case SET_RUNTIME -> here("Runtime");
      case SET_SEPARATE -> here("This is a catalogue");
      case RELOCATE -> ofSet(offer, "#check", "Relocate");
      case REMOVE -> ofSet(offer, "#upkeep", "Remove this set");
      case SYNC -> ofSet(offer, "", "Sync now");
      case UPDATE -> ofSet(offer, "#upkeep", "Resolve again");
      case LIST -> at("/", "Sets");
      case SHOW -> ofSet(offer, "#jars", "Jars");
      case TREE -> ofSet(offer, "#graph", "Graph");
      case WHY -> here("Graph");
      case CHECK -> ofSet(offer, "#check", "Verdict");
      case CHECK_ON -> ofSet(offer, "#upkeep", "Check on another runtime");
      case EXPORT_FORCED -> here("Export although it breaks");
      case EXPORT_JARS_ONLY -> here("Jars only");
      case EXPORT_FAT -> here("One fat jar");
      case EXPORT_SINCE -> here("The other side has");
      case EXPORT_SPLIT -> here("Largest part");
      case IMPORT -> at("/import", "Import");
      case IMPORT_OLDER -> here("Allow an older revision");
      case SHOW_KEY -> here("Download the public key");
      default -> new Control(offer.command(), null, true);
    };
  }

  private static Control here(String label) {
    return new Control(label, null, false);
  }

  private static Control at(String path, String label) {
    return new Control(label, path, false);
  }

  private static Control ofSet(Operation.Offer offer, String place, String label) {
    return at("/sets/" + offer.arguments().get(0) + place, label);
  }
}
