/** Finds every file that Spark and Maven will ask for, by running their real resolvers. */
@NullMarked
package dev.jarferry.resolve;

import org.jspecify.annotations.NullMarked;
