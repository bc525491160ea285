/** Devices, the lifetime of worker processes, and the programs sent to them. Nothing here loads a driver. */
@NullMarked
package dev.clide.driver;

import org.jspecify.annotations.NullMarked;
