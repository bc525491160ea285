package dev.clide.syntax;

import org.antlr.v4.runtime.CommonToken;

/** A token as the parser sees it. Preprocessed tokens are shared and immutable, so each parse makes its own. */
final class Terminal extends CommonToken {
    private static final long serialVersionUID = 1;

    /** Its index in the chunk. A token that was made up has the index of the one before it. */
    final int at;

    final boolean madeUp;

    /** Its type before names are classified. */
    int plainType;

    /** Whether it names a vector type. */
    boolean vector;

    Terminal(int type, String text, int at, boolean madeUp) {
        super(type, text);
        this.at = at;
        this.madeUp = madeUp;
        this.plainType = type;
    }

    void retype(int newType) {
        plainType = newType;
        setType(newType);
    }

    Word word() {
        return new Word(at, getText());
    }
}
