/** Evaluates a trace for a few sample work-items in lockstep, which gives the rules their witnesses. */
@NullMarked
package dev.clide.lint.replay;

import org.jspecify.annotations.NullMarked;
