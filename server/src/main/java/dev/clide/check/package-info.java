/** Checks files with the front end and with drivers, and merges what they find. */
@NullMarked
package dev.clide.check;

import org.jspecify.annotations.NullMarked;
