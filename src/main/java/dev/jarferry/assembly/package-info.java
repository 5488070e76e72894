/** Makes jars: relocated ones, fat ones, and those that carry a set's own files. */
@NullMarked
package dev.jarferry.assembly;

import org.jspecify.annotations.NullMarked;
