package dev.clide.syntax;

import java.util.List;

/** A tree, which there always is, the syntax errors in it, and those of them that are declarations half typed. */
public record Parsed<T>(T tree, List<Finding> errors, List<Unfinished> unfinished) {
    Parsed(T tree, List<Finding> errors) {
        this(tree, errors, List.of());
    }
}
