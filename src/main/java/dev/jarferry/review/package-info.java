/** The page that whoever approves a transfer reads and signs. */
@NullMarked
package dev.jarferry.review;

import org.jspecify.annotations.NullMarked;
