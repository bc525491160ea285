package dev.clide.language.syntax.terminal;

import dev.clide.language.syntax.ast.Word;
import org.antlr.v4.runtime.CommonToken;

/** A token as the parser sees it. Preprocessed tokens are shared and immutable, so each parse makes its own. */
public final class TerminalToken extends CommonToken {
    private static final long serialVersionUID = 1;

    /** Its index in the chunk. A token that was made up has the index of the one before it. */
    public final int at;

    public final boolean synthetic;

    /** Its type before names are classified. */
    public int plainType;

    /** Whether it names a vector type. */
    public boolean vector;

    public TerminalToken(int type, String text, int at, boolean synthetic) {
        super(type, text);
        this.at = at;
        this.synthetic = synthetic;
        this.plainType = type;
    }

    public void retype(int newType) {
        plainType = newType;
        setType(newType);
    }

    public Word word() {
        return new Word(at, getText());
    }
}
