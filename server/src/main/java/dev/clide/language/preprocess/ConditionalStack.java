package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.Token;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Span;
import org.jspecify.annotations.Nullable;

/** Follows one file's {@code #if} groups, skips the branches not taken, and recognises an include guard. */
final class ConditionalStack {
    /**
     * A group that has not met its {@code #endif}. It is immutable, so that a preamble can keep it.
     *
     * @param settled whether no later branch can be taken
     */
    record Group(
            Span opening,
            boolean settled,
            boolean hadElse,
            @Nullable Group outer) {}

    private final DirectiveReader reader;
    private final Lexer lexer;
    private final PreprocessorState unit;
    /** A file that is read again, with other macros, keeps the regions of its first reading. */
    private final boolean records;

    @Nullable
    Group open;
    /** The macro in the {@code #ifndef} that opens the file, until something shows that it is no guard. */
    private @Nullable String guard;

    private boolean atStart = true;

    ConditionalStack(DirectiveReader reader, Lexer lexer, boolean records) {
        this.reader = reader;
        this.lexer = lexer;
        this.records = records;
        unit = reader.unit;
    }

    /** Notes a token or a directive outside any group. */
    void markUnguarded() {
        guard = null;
        atStart = false;
    }

    /** Obeys a directive in active code, and returns false if it is not a conditional one. */
    boolean handleDirective(Token hash, Token name) {
        boolean active;
        if (opensGroup(name)) {
            active = evaluateCondition(name);
            open = new Group(hash.spelling().to(name.spelling()), active, false, open);
        } else if (!continuesGroup(name)) {
            return false;
        } else if (open == null) {
            unit.report(
                    hash.spelling().to(name.spelling()),
                    DiagnosticCode.UNBALANCED_CONDITIONAL,
                    "`#" + name + "` has no `#if`");
            lexer.restOfLine(0);
            return true;
        } else {
            active = nextBranch(open, hash, name, true);
        }
        if (!active) {
            skipBranch();
        }
        return true;
    }

    private static boolean opensGroup(Token name) {
        return name.is("if") || name.is("ifdef") || name.is("ifndef");
    }

    private static boolean continuesGroup(Token name) {
        return name.is("endif") || name.is("else") || name.is("elif") || name.is("elifdef") || name.is("elifndef");
    }

    private boolean evaluateCondition(Token directive) {
        Token[] line = lexer.restOfLine(0);
        if (open == null) {
            guard = atStart ? guardIn(directive, line) : null;
            atStart = false;
        }
        if (directive.is("if") || directive.is("elif")) {
            unit.inComputedCondition = false;
            boolean value = ConditionEvaluator.evaluate(directive, line, reader.directiveExpander());
            if (unit.inComputedCondition) {
                unit.facts.computedConditions.add(
                        new ComputedCondition(reader.file.span(line[0].start(), line[line.length - 1].end()), value));
            }
            return value;
        }
        Token name = reader.macroName(directive, line.length > 0 ? line[0] : null);
        if (name == null) {
            return false;
        }
        reader.expectEnd(directive, line, 1);
        return unit.isDefined(name, name.spelling()) != directive.text().endsWith("ndef");
    }

    private static @Nullable String guardIn(Token directive, Token[] line) {
        if (directive.is("ifndef") && line.length == 1) {
            return line[0].text();
        }
        boolean negated = directive.is("if") && line.length > 2 && line[0].is("!") && line[1].is("defined");
        return !negated
                ? null
                : line.length == 3 ? line[2].text() : line.length == 5 && line[2].is("(") ? line[3].text() : null;
    }

    /** Ends a branch, and says whether what follows is active. A group inside skipped code is not {@code live}. */
    private boolean nextBranch(Group group, Token hash, Token name, boolean live) {
        if (live && (name.is("endif") || name.is("else"))) {
            reader.expectEnd(name, lexer.restOfLine(0), 0);
        }
        if (name.is("endif")) {
            open = group.outer();
            return live;
        }
        guard = group.outer() == null ? null : guard;
        if (group.hadElse()) {
            unit.facts.report(DiagnosticCode.UNBALANCED_CONDITIONAL
                    .at(hash.spelling().to(name.spelling()), "`#" + name + "` cannot follow `#else`")
                    .withNote(group.opening(), "the group starts here"));
        }
        boolean active = !group.settled() && (name.is("else") || evaluateCondition(name));
        open = new Group(group.opening(), group.settled() || active, group.hadElse() || name.is("else"), group.outer());
        if (group.settled() && live) {
            lexer.restOfLine(0);
        }
        return active;
    }

    private void skipBranch() {
        int start = lexer.nextLineOffset();
        int nesting = 0;
        for (Token hash = lexer.skipToDirective(); hash != null; hash = lexer.skipToDirective()) {
            Token name = lexer.nextInLine(0);
            if (name != null && opensGroup(name)) {
                nesting++;
                open = new Group(hash.spelling().to(name.spelling()), true, false, open);
            } else if (name != null && open != null && continuesGroup(name)) {
                if (nesting > 0) {
                    nextBranch(open, hash, name, false);
                    nesting -= name.is("endif") ? 1 : 0;
                    continue;
                }
                recordInactive(start, hash.start());
                if (nextBranch(open, hash, name, true)) {
                    return;
                }
                start = lexer.nextLineOffset();
            }
        }
        recordInactive(start, lexer.offset());
    }

    private void recordInactive(int start, int directive) {
        String text = reader.file.text();
        int end = directive;
        while (end > start && (text.charAt(end - 1) == ' ' || text.charAt(end - 1) == '\t')) {
            end--;
        }
        end -= end > start && text.charAt(end - 1) == '\n' ? 1 : 0;
        end -= end > start && text.charAt(end - 1) == '\r' ? 1 : 0;
        if (records && end > start) {
            unit.facts.inactiveRegions.add(reader.file.span(start, end));
        }
    }

    void endFile() {
        if (open != null && !lexer.endedInComment()) {
            unit.report(
                    open.opening(),
                    DiagnosticCode.UNBALANCED_CONDITIONAL,
                    "`" + open.opening().text() + "` has no `#endif`");
        } else if (guard != null) {
            unit.headers.recordGuard(reader.file, guard);
        }
    }
}
