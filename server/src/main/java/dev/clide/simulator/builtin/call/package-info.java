/**
 * The built-in functions, one class for each family.
 */
@NullMarked
package dev.clide.simulator.builtin.call;

import org.jspecify.annotations.NullMarked;
