/**
 * The built-in functions, one class for each family.
 */
@NullMarked
package dev.clide.simulator.builtin.memory;

import org.jspecify.annotations.NullMarked;
