/** TOML as a tree in which every key and value knows its place, so that a mistake can be shown where it is. */
@NullMarked
package dev.clide.toml;

import org.jspecify.annotations.NullMarked;
