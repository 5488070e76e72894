/** Says whether a revision runs. */
@NullMarked
package dev.jarferry.app.verdicts;

import org.jspecify.annotations.NullMarked;
