/** Recording what a build fetches. Only the command line may start it. */
@NullMarked
package dev.jarferry.app.builds;

import org.jspecify.annotations.NullMarked;
