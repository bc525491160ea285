package dev.clide.language.preprocess;

import dev.clide.source.Span;

/** The expression of an {@code #if} in which macros made a {@code __has_include} or its operand, and what it came to. */
public record ComputedCondition(Span span, boolean value) {}
