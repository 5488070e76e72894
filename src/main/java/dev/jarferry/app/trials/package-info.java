/** Use cases that try a set on real Spark. */
@NullMarked
package dev.jarferry.app.trials;

import org.jspecify.annotations.NullMarked;
