/**
 * The built-in functions, one class for each family.
 */
@NullMarked
package dev.clide.simulator.builtin.group;

import org.jspecify.annotations.NullMarked;
