package dev.clide.semantics;

import dev.clide.syntax.Chunk;

/** Points out the local variables of a body that nothing names again. */
final class UnusedNames {
    private UnusedNames() {}

    static void report(Checker checker) {
        Checked out = checker.out;
        for (Symbol symbol : out.symbols) {
            if (symbol.kind() == Symbol.Kind.VARIABLE && !isUsed(symbol, out) && isUsersOwn(symbol, checker.chunk)) {
                checker.report(Fault.UNUSED_NAME, symbol.token(), "`" + symbol.name() + "` is never used");
            }
        }
    }

    private static boolean isUsed(Symbol symbol, Checked out) {
        for (int at = symbol.token() + 1; at <= symbol.scopeEnd; at++) {
            if (out.meaningAt(at) == symbol) {
                return true;
            }
        }
        return false;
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
