package dev.clide.simulator.machine;

import dev.clide.language.semantics.type.Type;

/** The bytes of an allocation that a pointer may reach: all of them, or those of a sub-buffer. */
public record Extent(String name, Type type, long start, long size) {}
