/** The command line: translates flags and delegates. */
@NullMarked
package dev.clide.cli;

import org.jspecify.annotations.NullMarked;
