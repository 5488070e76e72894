/** Values that check themselves once, and the error type. */
@NullMarked
package dev.jarferry.model;

import org.jspecify.annotations.NullMarked;
