/** Fingerprints: what a Spark installation offers to the code that runs on it. */
@NullMarked
package dev.jarferry.runtime;

import org.jspecify.annotations.NullMarked;
