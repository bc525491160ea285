/**
 * Small views of a large output: a page of values, a plot's envelope, a histogram, a tile of a picture. They are
 * computed in the worker that holds the output, so only what is displayed travels.
 */
@NullMarked
package dev.clide.run.view;

import org.jspecify.annotations.NullMarked;
