/** Durable writes, digests, JSON and TOML. */
@NullMarked
package dev.jarferry.io;

import org.jspecify.annotations.NullMarked;
