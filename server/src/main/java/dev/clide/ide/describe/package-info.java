/** Features that explain code: hover, signature help and inlay hints. */
@NullMarked
package dev.clide.ide.describe;

import org.jspecify.annotations.NullMarked;
