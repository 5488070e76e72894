/** Folders and buckets, as one kind of place that files are put into. */
@NullMarked
package dev.jarferry.place;

import org.jspecify.annotations.NullMarked;
