package dev.clide.syntax;

import dev.clide.preprocess.Token;
import java.util.List;

/**
 * The tokens of one top-level declaration, pragmas included.
 *
 * @param bodyStart the index of a function definition's opening brace, else the number of tokens
 */
public record Chunk(List<Token> tokens, int bodyStart) {
    public boolean hasBody() {
        return bodyStart < tokens.size();
    }
}
