/** Describes sets and their revisions, and changes nothing. */
@NullMarked
package dev.jarferry.app.views;

import org.jspecify.annotations.NullMarked;
