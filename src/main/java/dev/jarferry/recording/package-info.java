/** Runs a build against an endpoint that notes what it fetches. */
@NullMarked
package dev.jarferry.recording;

import org.jspecify.annotations.NullMarked;
