package dev.clide.syntax;

import java.util.List;

/** A tree, which there always is, and the syntax errors in it. */
public record Parsed<T>(T tree, List<Finding> errors) {}
