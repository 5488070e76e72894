/** Changes a set, and makes its revisions. */
@NullMarked
package dev.jarferry.app.sets;

import org.jspecify.annotations.NullMarked;
