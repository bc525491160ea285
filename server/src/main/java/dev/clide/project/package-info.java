/** Decides a file's build settings: options, preludes and language version. */
@NullMarked
package dev.clide.project;

import org.jspecify.annotations.NullMarked;
