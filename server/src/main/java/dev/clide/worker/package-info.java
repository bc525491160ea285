/** The process that talks to an OpenCL driver through JOCL. It may crash or be killed at any time. */
@NullMarked
package dev.clide.worker;

import org.jspecify.annotations.NullMarked;
