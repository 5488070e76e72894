/** Who signed the jars in their upstream, and the keys that tell. */
@NullMarked
package dev.jarferry.app.publishers;

import org.jspecify.annotations.NullMarked;
