package dev.jarferry.bundle;

import dev.jarferry.advisory.Advisories;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a bundle has once, whatever its sets.
 *
 * @param review makes the page for the manifests, which come in the order of the sets
 */
public record Enclosures(
    Function<List<Manifest>, byte[]> review, Grounds grounds, Optional<Advisories> advisories) {}
