/** What the resolvers read from, and how a run of one fails. */
@NullMarked
package dev.jarferry.resolve.source;

import org.jspecify.annotations.NullMarked;
