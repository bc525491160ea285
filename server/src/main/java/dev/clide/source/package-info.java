/** Text, positions, diagnostics, and the view of files in which open buffers shadow the disk. */
@NullMarked
package dev.clide.source;

import org.jspecify.annotations.NullMarked;
