/** Remote repositories: which one to ask, how, and whether to believe the answer. */
@NullMarked
package dev.jarferry.upstream;

import org.jspecify.annotations.NullMarked;
