/** Several sets on one class path, from their stored revisions alone. */
@NullMarked
package dev.jarferry.app.together;

import org.jspecify.annotations.NullMarked;
