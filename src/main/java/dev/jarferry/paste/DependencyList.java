package dev.jarferry.paste;

import dev.jarferry.model.Coordinate;
import dev.jarferry.model.ModulePattern;
import java.util.List;

/** The libraries that a user's own file asks for. */
public record DependencyList(List<Coordinate> packages, List<ModulePattern> excludes) {}
