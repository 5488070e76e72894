/** What linking needs to know of one class, and the names of classes. */
@NullMarked
package dev.jarferry.runtime.classes;

import org.jspecify.annotations.NullMarked;
