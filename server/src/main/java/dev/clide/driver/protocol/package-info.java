/** What clide and its workers say to each other. */
@NullMarked
package dev.clide.driver.protocol;

import org.jspecify.annotations.NullMarked;
