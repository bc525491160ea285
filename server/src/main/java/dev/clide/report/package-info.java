/** Results as text and in the formats that other programs read. */
@NullMarked
package dev.clide.report;

import org.jspecify.annotations.NullMarked;
