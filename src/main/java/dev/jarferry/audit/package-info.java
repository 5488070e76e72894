/** What is inside jars, under which licences and advisories, and what a policy says to it. */
@NullMarked
package dev.jarferry.audit;

import org.jspecify.annotations.NullMarked;
