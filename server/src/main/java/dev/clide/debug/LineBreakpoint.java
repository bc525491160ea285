package dev.clide.debug;

import dev.clide.debug.value.Evaluator;
import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.simulator.StatementSite;
import dev.clide.source.Span;
import dev.clide.status.Failure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A breakpoint that has been placed on the statements of one line. */
public final class LineBreakpoint {
    /** A place at which a work-group can be held. The function's body stands for its closing brace. */
    private record Statement(IrProgram program, IrFunction function, Node source, Span span) {
        boolean isEnd() {
            return source == function.body().source();
        }

        boolean runsOver(int line) {
            boolean holdsOthers =
                    source instanceof Stmt.If || source instanceof Stmt.Switch || source instanceof Stmt.For;
            return !holdsOthers && span.line() <= line && line <= span.file().lineOf(span.end());
        }
    }

    final int id;
    final @Nullable String condition;
    final HitCondition hits;
    final @Nullable LogMessage message;
    final Set<Node> statements = Collections.newSetFromMap(new IdentityHashMap<>());
    private final int line;

    /**
     * Throws why it cannot be placed. A line without a statement of its own gives it to the next in its function.
     *
     * @param line from 0
     */
    public LineBreakpoint(
            DebugTarget target,
            Path file,
            int line,
            int id,
            @Nullable String condition,
            @Nullable String hitCondition,
            @Nullable String logMessage)
            throws Failure {
        List<Statement> found = statementsAt(target, file, line);
        found.forEach(statement -> statements.add(statement.source()));
        this.line = found.get(0).span().line();
        this.id = id;
        this.condition = condition == null || condition.isBlank() ? null : condition;
        hits = HitCondition.parse(hitCondition);
        message = logMessage == null || logMessage.isEmpty() ? null : LogMessage.parse(logMessage);
        if (this.condition != null) {
            check(this.condition, found, true);
        }
        for (String expression : message == null ? List.<String>of() : message.expressions()) {
            check(expression, found, false);
        }
    }

    /** From 0. */
    public int line() {
        return line;
    }

    /** It is enough that one statement of the line knows its names, as the step of a {@code for} does. */
    private static void check(String expression, List<Statement> found, boolean asCondition) throws Failure {
        Failure mistake = null;
        for (Statement at : found) {
            try {
                Evaluator.check(expression, at.program(), at.function(), at.source(), asCondition);
                return;
            } catch (Failure wrong) {
                mistake = wrong;
            }
        }
        throw Objects.requireNonNull(mistake);
    }

    private static List<Statement> statementsAt(DebugTarget target, Path file, int line) throws Failure {
        List<Statement> all = new ArrayList<>();
        for (Analysis analysis : target.sources()) {
            IrProgram program = new IrProgram(analysis);
            for (TopLevelDeclaration declaration : analysis.declarationsIn(file)) {
                Symbol symbol = declaration.function();
                Span span = declaration.span();
                IrFunction function = symbol != null
                                && span.line() <= line
                                && line <= span.file().lineOf(span.end())
                        ? program.function(symbol)
                        : null;
                if (function != null) {
                    addStatements(program, function, all);
                }
            }
        }
        all.removeIf(statement -> !statement.span().file().path().equals(file));
        int chosen = all.stream()
                .filter(statement -> statement.span().line() == line)
                .findFirst()
                .or(() -> all.stream()
                        .filter(statement -> statement.runsOver(line))
                        .findFirst())
                .or(() -> all.stream()
                        .filter(statement -> statement.span().line() > line)
                        .min(Comparator.comparingInt(
                                statement -> statement.span().line())))
                .orElseThrow(() -> Failure.request("no function of the program is on this line"))
                .span()
                .line();
        all.removeIf(statement -> statement.span().line() != chosen);
        return all.stream().allMatch(Statement::isEnd)
                ? all
                : all.stream().filter(each -> !each.isEnd()).toList();
    }

    private static void addStatements(IrProgram program, IrFunction function, List<Statement> all) {
        IrNodes.walk(
                function.body(),
                statement -> {
                    if (statement instanceof IrStmt.Boundary) {
                        all.add(new Statement(
                                program, function, statement.source(), program.span(function, statement.source())));
                    }
                },
                value -> {
                    if (value instanceof IrExpr.Call call && call.callee() instanceof IrExpr.Callee.Block block) {
                        addStatements(program, block.function(), all);
                    }
                });
        all.add(new Statement(
                program, function, function.body().source(), StatementSite.closingBrace(program, function)));
    }
}
