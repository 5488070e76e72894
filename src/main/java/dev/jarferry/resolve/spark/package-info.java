/** Spark's resolver: the real Ivy, under Spark's rules. */
@NullMarked
package dev.jarferry.resolve.spark;

import org.jspecify.annotations.NullMarked;
