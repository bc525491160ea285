/** Quick fixes that take knowledge of the workspace, or a trial. The others come with their diagnostics. */
@NullMarked
package dev.clide.ide.fix;

import org.jspecify.annotations.NullMarked;
