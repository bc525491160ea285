package dev.clide.source;

/** Replaces a span with new text. */
public record Edit(Span span, String text) {}
