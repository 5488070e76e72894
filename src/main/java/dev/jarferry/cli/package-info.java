/** Turns arguments into a use case, and its result into text or JSON. */
@NullMarked
package dev.jarferry.cli;

import org.jspecify.annotations.NullMarked;
