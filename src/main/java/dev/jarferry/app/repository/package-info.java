/** What Maven clients read from the repository, add to it and miss in it. */
@NullMarked
package dev.jarferry.app.repository;

import org.jspecify.annotations.NullMarked;
