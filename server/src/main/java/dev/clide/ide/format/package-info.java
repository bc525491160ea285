/** Formatting, which is left to the user's clang-format. */
@NullMarked
package dev.clide.ide.format;

import org.jspecify.annotations.NullMarked;
