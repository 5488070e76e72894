/** Runs a set's jars on real Spark, and says why they failed. */
@NullMarked
package dev.jarferry.trial;

import org.jspecify.annotations.NullMarked;
