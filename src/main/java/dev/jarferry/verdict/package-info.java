/** Turns what does not link into findings and a verdict, and plans what relocation can repair. */
@NullMarked
package dev.jarferry.verdict;

import org.jspecify.annotations.NullMarked;
