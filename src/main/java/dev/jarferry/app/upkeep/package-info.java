/** Checks, repairs and prunes the data folder. */
@NullMarked
package dev.jarferry.app.upkeep;

import org.jspecify.annotations.NullMarked;
