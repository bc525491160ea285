/** Run files: their keys, and the runs that they hold before any kernel has been looked at. */
@NullMarked
package dev.clide.run.file;

import org.jspecify.annotations.NullMarked;
