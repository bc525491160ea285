/** Looks at a project's kernels and hosts, and drafts its first {@code clide.toml}. */
@NullMarked
package dev.clide.init;

import org.jspecify.annotations.NullMarked;
