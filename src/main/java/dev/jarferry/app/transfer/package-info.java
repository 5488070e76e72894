/** Carries revisions across the gap in bundles. */
@NullMarked
package dev.jarferry.app.transfer;

import org.jspecify.annotations.NullMarked;
