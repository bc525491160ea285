/** Scopes, types, constants, memory layout, built-ins and overloads. {@link dev.clide.semantics.Analysis} is the way in. */
@NullMarked
package dev.clide.semantics;

import org.jspecify.annotations.NullMarked;
