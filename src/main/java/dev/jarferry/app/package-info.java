/**
 * One class for each use case: a request and a {@code Progress} go in, a result record comes out.
 */
@NullMarked
package dev.jarferry.app;

import org.jspecify.annotations.NullMarked;
