package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.Token;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The arguments of one macro call, in one run of tokens with the commas between them. */
final class MacroArguments {
    static final MacroArguments NONE = new MacroArguments(0);

    final TokenBuffer tokens = new TokenBuffer(16);
    int count;

    /** Whether the call has no comma before its variable arguments. */
    boolean omitsRest;

    @Nullable
    Token close;
    /** Argument i starts at {@code starts[i]} and ends just before the comma that precedes the next. */
    private int[] starts;

    MacroArguments(int expected) {
        starts = new int[expected + 2];
    }

    void endArgument(Token separator) {
        tokens.add(separator);
        if (++count == starts.length) {
            starts = Arrays.copyOf(starts, count * 2);
        }
        starts[count] = tokens.size;
    }

    /** Ends the last argument, and says whether there are as many as the macro takes. */
    boolean close(Token parenthesis, MacroDefinition definition) {
        close = parenthesis;
        int wanted = definition.parameters.length;
        if (wanted > 0 || tokens.size > 0) {
            endArgument(parenthesis);
        }
        if (definition.variadic && count == wanted - 1) {
            omitsRest = true;
            endArgument(parenthesis);
        }
        return count == wanted;
    }

    int start(int argument) {
        return starts[argument];
    }

    int end(int argument) {
        return starts[argument + 1] - 1;
    }
}
