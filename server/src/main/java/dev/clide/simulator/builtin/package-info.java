/**
 * The built-in functions, one class for each family. Start at {@link dev.clide.simulator.builtin.BuiltinLibrary}.
 */
@NullMarked
package dev.clide.simulator.builtin;

import org.jspecify.annotations.NullMarked;
