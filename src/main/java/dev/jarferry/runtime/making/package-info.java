/** Makes a fingerprint from an installation, a release of Spark or a list of jars. */
@NullMarked
package dev.jarferry.runtime.making;

import org.jspecify.annotations.NullMarked;
