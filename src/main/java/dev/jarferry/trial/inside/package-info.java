/** What runs inside Spark. It may use only Java 8, and nothing else of jarferry. */
@NullMarked
package dev.jarferry.trial.inside;

import org.jspecify.annotations.NullMarked;
