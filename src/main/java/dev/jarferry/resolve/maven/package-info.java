/** Maven's resolver, and its reading of what POMs require. */
@NullMarked
package dev.jarferry.resolve.maven;

import org.jspecify.annotations.NullMarked;
