/** Finds the release of a library that runs on a runtime, together with the rest of a set. */
@NullMarked
package dev.jarferry.app.versions;

import org.jspecify.annotations.NullMarked;
