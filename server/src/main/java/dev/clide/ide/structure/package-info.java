/** Features that describe a whole file: outline, folding, selection and semantic colouring. */
@NullMarked
package dev.clide.ide.structure;

import org.jspecify.annotations.NullMarked;
