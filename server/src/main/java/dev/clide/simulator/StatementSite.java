package dev.clide.simulator;

import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.syntax.ast.Node;
import dev.clide.source.Span;

/** A place in a function at which an observer may hold a work-group. Compare by identity. */
public final class StatementSite {
    public enum Kind {
        /** Before a statement, or a loop's condition or step. */
        START,
        /** In the middle of a statement, when a function that it called has returned. */
        AFTER_CALL,
        /** At the function's closing brace. */
        END
    }

    public final Kind kind;

    /** For {@link Kind#END}, the body. */
    public final Node source;

    public final Span span;

    /** From 0. */
    public final int line;

    StatementSite(Kind kind, Node source, Span span) {
        this.kind = kind;
        this.source = source;
        this.span = span;
        line = span.line();
    }

    /** The place of a function's {@link Kind#END}. */
    public static Span closingBrace(IrProgram program, IrFunction function) {
        return program.declarationOf(function)
                .tokens()
                .get(function.body().source().last())
                .location();
    }

    public boolean sharesLineWith(StatementSite other) {
        return line == other.line && span.file().isSameFile(other.span.file());
    }
}
