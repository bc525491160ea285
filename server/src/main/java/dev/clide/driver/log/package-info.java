/** Turns the build logs of every known driver into diagnostics in the user's own files. */
@NullMarked
package dev.clide.driver.log;

import org.jspecify.annotations.NullMarked;
