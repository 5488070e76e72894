package dev.jarferry.app.versions;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.jarferry.app.sets.SyncSet;
import java.util.List;

/** A set that was synced with picked releases. Its JSON is that of a sync, with the picks. */
public record Picked(@JsonUnwrapped SyncSet.Result synced, List<Choice> picks) {}
