package dev.clide.embedded;

import dev.clide.source.Embedding;

/** One operand of a concatenation, with its place in the host. */
sealed interface Piece {
    int start();

    int end();

    /** Adjacent literals. What the host does to them is added as it is found. */
    record Text(int start, int end, Embedding value, Formatting formatting) implements Piece {}

    /**
     * Something that only the running host knows.
     *
     * @param name of the variable or macro that gives it; empty if it is computed
     * @param branches whether it is the host's control flow, so that pieces around it may not all be taken
     */
    record Unknown(int start, int end, String name, boolean branches) implements Piece {}

    record LineBreak(int start, int end) implements Piece {}
}
