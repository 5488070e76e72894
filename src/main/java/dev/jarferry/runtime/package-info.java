/** Fingerprints of Spark installations, and the check of how a set's jars link against one. */
@NullMarked
package dev.jarferry.runtime;

import org.jspecify.annotations.NullMarked;
