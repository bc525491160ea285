package dev.clide.preprocess;

import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import org.jspecify.annotations.Nullable;

/** A token after preprocessing. Immutable, because preambles share their tokens between versions of a file. */
public final class Token {
    private final TokenKind kind;
    private final String text;
    private final SourceFile file;
    private final int start;
    private final int end;
    private final @Nullable Span expansion;

    public Token(TokenKind kind, String text, SourceFile file, int start, int end, @Nullable Span expansion) {
        this.kind = kind;
        this.text = text;
        this.file = file;
        this.start = start;
        this.end = end;
        this.expansion = expansion;
    }

    public TokenKind kind() {
        return kind;
    }

    /** Without line splices. */
    public String text() {
        return text;
    }

    public boolean is(String spelling) {
        return text.equals(spelling) && kind != TokenKind.PRAGMA;
    }

    /** Where its characters were typed, which may be in a macro's body. Its text differs from a pasted token's. */
    public Span spelling() {
        return new Span(file, start, end);
    }

    /** The whole outermost macro call that it came out of, or null if it came out of none. */
    public @Nullable Span expansion() {
        return expansion;
    }

    /** Where to point the user: where it was typed if that is outside macros or in a call's arguments, else the call. */
    public Span location() {
        Span spelling = spelling();
        return expansion == null || expansion.contains(spelling) ? spelling : expansion;
    }

    @Override
    public String toString() {
        return text;
    }
}
