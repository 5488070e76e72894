/** Manages keys and tokens. */
@NullMarked
package dev.jarferry.app.access;

import org.jspecify.annotations.NullMarked;
