/** Makes and keeps the fingerprints of runtimes. */
@NullMarked
package dev.jarferry.app.runtimes;

import org.jspecify.annotations.NullMarked;
