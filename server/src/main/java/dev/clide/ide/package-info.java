/** What an editor asks for, in plain data types: one package for each group of features. */
@NullMarked
package dev.clide.ide;

import org.jspecify.annotations.NullMarked;
