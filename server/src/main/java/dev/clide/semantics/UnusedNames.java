package dev.clide.semantics;

import dev.clide.syntax.Chunk;
import java.util.BitSet;

/** Points out the local variables of a body that nothing names again. */
final class UnusedNames {
    private UnusedNames() {}

    static void report(Checker checker) {
        Checked out = checker.out;
        BitSet used = used(out, checker.chunk);
        for (Symbol symbol : out.symbols) {
            if (symbol.kind() == Symbol.Kind.VARIABLE
                    && !used.get(symbol.token())
                    && isUsersOwn(symbol, checker.chunk)) {
                checker.report(Fault.UNUSED_NAME, symbol.token(), "`" + symbol.name() + "` is never used");
            }
        }
    }

    /** The tokens that declare a local name which another token names. */
    private static BitSet used(Checked out, Chunk chunk) {
        BitSet used = new BitSet();
        for (int at = chunk.bodyStart(), end = chunk.tokens().size(); at < end; at++) {
            if (out.meaningAt(at) instanceof Symbol symbol
                    && symbol.kind() == Symbol.Kind.VARIABLE
                    && symbol.depth > 0
                    && symbol.token() != at) {
                used.set(symbol.token());
            }
        }
        return used;
    }

    private static boolean isUsersOwn(Symbol symbol, Chunk chunk) {
        for (Annotation attribute : symbol.attributes) {
            if (attribute.name().equals("unused") || attribute.name().equals("maybe_unused")) {
                return false;
            }
        }
        return chunk.tokens().get(symbol.token()).expansion() == null;
    }
}
