/** What surrounds a cursor: its tokens, its scope and the types of half-typed expressions. The code there is rarely valid, so nothing here parses it. */
@NullMarked
package dev.clide.ide.cursor;

import org.jspecify.annotations.NullMarked;
