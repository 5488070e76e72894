/**
 * What the daemon keeps in H2: a search index, job history, an audit trail and download counts,
 * none of which serving needs.
 */
@NullMarked
package dev.jarferry.index;

import org.jspecify.annotations.NullMarked;
