/**
 * The built-in functions, one class for each family.
 */
@NullMarked
package dev.clide.simulator.builtin.arithmetic;

import org.jspecify.annotations.NullMarked;
