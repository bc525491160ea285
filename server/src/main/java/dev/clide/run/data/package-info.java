/** A buffer's contents on the host: their layout, fills, files, statistics and comparison. Nothing here needs a driver. */
@NullMarked
package dev.clide.run.data;

import org.jspecify.annotations.NullMarked;
