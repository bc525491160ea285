/** Runs as an editor sees them: editing a run file, and listing, describing and saving runs. */
@NullMarked
package dev.clide.ide.runs;

import org.jspecify.annotations.NullMarked;
