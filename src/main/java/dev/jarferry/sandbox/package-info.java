/** Runs other people's code where it can reach neither the network nor anything private. */
@NullMarked
package dev.jarferry.sandbox;

import org.jspecify.annotations.NullMarked;
