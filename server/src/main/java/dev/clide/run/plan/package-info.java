/** What a worker is asked to run, and what it answers. A plan has no names left to resolve. */
@NullMarked
package dev.clide.run.plan;

import org.jspecify.annotations.NullMarked;
