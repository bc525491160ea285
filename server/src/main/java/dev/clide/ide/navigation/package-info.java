/** Features that follow a name: definitions, references, calls and rename. */
@NullMarked
package dev.clide.ide.navigation;

import org.jspecify.annotations.NullMarked;
