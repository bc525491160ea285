/** Runs the ANTLR parser over one top-level declaration at a time and lowers its tree to a small immutable AST. */
@NullMarked
package dev.clide.syntax;

import org.jspecify.annotations.NullMarked;
