package dev.clide.syntax;

import static dev.clide.grammar.OpenCLParser.*;

import dev.clide.preprocess.Token;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Balances a chunk's braces before it is parsed. Indentation shows which brace was left out, so the statements round it
 * keep the scopes and loops that their author meant.
 */
final class BraceRepair {
    private final List<Token> tokens;
    private final List<Terminal> repaired = new ArrayList<>();
    private final List<Open> open = new ArrayList<>();
    private @Nullable Finding fault;

    /** Opening braces less closing ones, among those not mended yet. */
    private int excess;

    private record Open(Terminal brace, int indent) {}

    /** The fault is null if the braces were balanced already. */
    record Result(List<Terminal> terminals, @Nullable Finding fault) {}

    private BraceRepair(List<Token> tokens, int excess) {
        this.tokens = tokens;
        this.excess = excess;
    }

    static Result apply(List<Token> tokens, List<Terminal> terminals, boolean isBody) {
        int excess = 0;
        for (Terminal terminal : terminals) {
            excess += TokenTypes.opensBrace(terminal.plainType) ? 1 : terminal.plainType == RBrace ? -1 : 0;
        }
        if (excess == 0 && (!isBody || terminals.get(0).plainType == LBrace)) {
            return new Result(terminals, null);
        }
        BraceRepair repair = new BraceRepair(tokens, excess);
        repair.run(terminals, isBody);
        return new Result(repair.repaired, repair.fault);
    }

    private void run(List<Terminal> terminals, boolean isBody) {
        Terminal first = terminals.get(0);
        if (isBody && first.plainType != LBrace) {
            int before = Math.max(0, first.at - 1);
            Terminal brace = new Terminal(LBrace, "{", before, true);
            open.add(new Open(brace, Lines.indent(tokens.get(0))));
            repaired.add(brace);
            excess++;
            report(Complaints.missing(before, "{", "expected `{` to start the function's body"));
        }
        int floor = isBody ? 1 : 0;
        int lastCode = -1;
        for (Terminal terminal : terminals) {
            lastCode = terminal.plainType == RBrace ? lastCode : terminal.at;
        }
        for (Terminal terminal : terminals) {
            boolean closes = terminal.plainType == RBrace;
            boolean startsLine = Lines.startsLine(tokens, terminal.at);
            while (startsLine && excess > 0 && open.size() > floor && endsInnermost(terminal, terminals)) {
                close();
            }
            if (closes) {
                boolean early = open.size() < (isBody && terminal.at < lastCode ? 2 : 1);
                boolean deeper = startsLine
                        && !open.isEmpty()
                        && indent(terminal) > innermost().indent();
                if (excess < 0 && (early || deeper)) {
                    mendStray(terminal, startsLine);
                    continue;
                }
                if (!open.isEmpty()) {
                    open.remove(open.size() - 1);
                }
            }
            repaired.add(terminal);
            if (TokenTypes.opensBrace(terminal.plainType)) {
                open.add(new Open(terminal, indent(repaired.get(lineOwner(repaired.size() - 1)))));
            }
        }
        while (!open.isEmpty()) {
            close();
        }
    }

    private boolean endsInnermost(Terminal terminal, List<Terminal> terminals) {
        int type = terminal.plainType;
        int indent = indent(terminal);
        if (type == RBrace) {
            return indent < innermost().indent();
        }
        boolean label = type == Case
                || type == Default
                || (terminal.at < terminals.get(terminals.size() - 1).at
                        && tokens.get(terminal.at + 1).is(":"));
        return !label && indent <= innermost().indent();
    }

    private void close() {
        Terminal brace = open.remove(open.size() - 1).brace();
        int last = repaired.get(repaired.size() - 1).at;
        repaired.add(new Terminal(RBrace, "}", last, true));
        excess--;
        report(Complaints.unclosedBrace(brace.at, last));
    }

    /** Gives a closing brace the opening one that its indentation calls for, or else drops it. */
    private void mendStray(Terminal stray, boolean startsLine) {
        excess++;
        int lineEnd = repaired.size() - 1;
        int limit = open.isEmpty() ? -1 : innermost().brace().at;
        for (int i = lineEnd; startsLine && i >= 0 && repaired.get(i).at > limit; i--) {
            if (!Lines.startsLine(tokens, repaired.get(i).at)) {
                continue;
            }
            if (indent(repaired.get(i)) <= indent(stray)) {
                Terminal last = repaired.get(lineEnd);
                if (last.plainType == RBrace || (last.plainType == Semi && repaired.get(i).plainType != For)) {
                    break;
                }
                int first = repaired.get(i).plainType;
                boolean members = first == Struct || repaired.get(i).getText().equals("typedef");
                repaired.add(lineEnd + 1, new Terminal(members ? MembersOpen : LBrace, "{", last.at, true));
                repaired.add(stray);
                report(Complaints.missingOpenBrace(last.at, stray.at));
                return;
            }
            lineEnd = i - 1;
        }
        report(Complaints.closesNothing(stray.at, "}"));
    }

    /** A brace after a condition of several lines is indented as the condition's first line. */
    private int lineOwner(int brace) {
        int depth = 0;
        for (int i = brace - 1; i >= 0 && (depth > 0 || (i == brace - 1 && repaired.get(i).plainType == RParen)); i--) {
            depth -= TokenTypes.nesting(repaired.get(i).plainType);
            if (depth == 0 && !Lines.startsLine(tokens, repaired.get(brace).at)) {
                return i;
            }
        }
        return brace;
    }

    private Open innermost() {
        return open.get(open.size() - 1);
    }

    private int indent(Terminal terminal) {
        return Lines.indent(tokens.get(terminal.at));
    }

    private void report(Finding finding) {
        fault = fault == null ? finding : fault;
    }
}
