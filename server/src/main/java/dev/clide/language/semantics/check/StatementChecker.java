package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.INVALID_STATEMENT;
import static dev.clide.source.DiagnosticCode.MISSING_RETURN;
import static dev.clide.source.DiagnosticCode.STATIC_ASSERT;
import static dev.clide.source.DiagnosticCode.TYPE_MISMATCH;
import static dev.clide.source.DiagnosticCode.UNDECLARED_NAME;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Declaration;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.language.syntax.ast.TokenDiagnostic;
import dev.clide.language.syntax.ast.Word;
import dev.clide.language.syntax.terminal.Keywords;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks statements: their conditions, and where each jump may go. */
final class StatementChecker {
    /** What is known inside one function or block literal. */
    private static final class FunctionContext {
        /** Null in a block literal until a {@code return} tells it. */
        @Nullable
        Type result;

        final boolean kernel;
        final Map<String, Symbol> labels = new HashMap<>();
        final List<Word> jumps = new ArrayList<>();
        final List<LocalLabel> localLabels = new ArrayList<>(0);
        int loops;

        /** Of a block literal: the depth of the scope around it. */
        int outerDepth;

        @Nullable
        SwitchLabels cases;

        FunctionContext(@Nullable Type result, boolean kernel) {
            this.result = result;
            this.kernel = kernel;
        }
    }

    /** A name that {@code __label__} declared, the label that it hides, and how many jumps came before. */
    private record LocalLabel(
            Word name, int depth, @Nullable Symbol hidden, int firstJump) {}

    /** The labels that one {@code switch} has seen. */
    private static final class SwitchLabels {
        private final Scalar type;

        /** From each range's first value to its last. They do not overlap. */
        private final NavigableMap<Long, Long> ranges = new TreeMap<>();

        boolean hasDefault;

        SwitchLabels(Scalar type) {
            this.type = type;
        }

        /** Returns a value that is there already, and then adds nothing. */
        @Nullable
        Long add(long first, long last) {
            long low = type.wrap(first);
            long high = type.wrap(last);
            Map.Entry<Long, Long> nearest = ranges.floorEntry(high);
            if (low > high) {
                return null;
            } else if (nearest != null && nearest.getValue() >= low) {
                return Math.max(low, nearest.getKey());
            }
            ranges.put(low, high);
            return null;
        }
    }

    private final TypeChecker checker;
    private FunctionContext context = new FunctionContext(UNKNOWN, false);

    StatementChecker(TypeChecker checker) {
        this.checker = checker;
    }

    boolean isInKernel() {
        return context.kernel;
    }

    /** Whether the block literal being checked has only a copy of a variable. */
    boolean isCaptured(Symbol variable) {
        return !variable.staticDuration && variable.depth > 0 && variable.depth <= context.outerDepth;
    }

    void functionBody(@Nullable Symbol function, Stmt.Block body) {
        Type result = function != null && function.type instanceof Type.Function type ? type.result() : UNKNOWN;
        context = new FunctionContext(result, function != null && function.kernel);
        checkBody(body);
        if (function != null
                && !function.kernel
                && !checker.info.hasErrors
                && !TypeRules.isVoid(result)
                && !TypeRules.isUnknown(result)
                && new FallThrough(checker.folder).canFallThrough(body)) {
            checker.report(
                    MISSING_RETURN, body.last(), "`" + function.name() + "` can end here without returning a value");
        }
    }

    private void checkBody(Stmt.Block body) {
        boolean damaged = checker.info.hasErrors;
        for (Stmt item : body.items()) {
            check(item);
        }
        endLocalLabels();
        for (Word jump : context.jumps) {
            Symbol label = context.labels.get(jump.text());
            if (label != null) {
                checker.info.setReferent(jump.at(), label);
            } else if (!damaged) {
                checker.report(UNDECLARED_NAME, jump, "this function has no label " + jump.quoted());
            }
        }
    }

    private void declareLocalLabels(Declaration declaration) {
        for (Declaration.Item item : declaration.items()) {
            Word name = item.declarator().name();
            if (name != null) {
                context.localLabels.add(new LocalLabel(
                        name, checker.scopes.depth(), context.labels.remove(name.text()), context.jumps.size()));
            }
        }
    }

    /** Binds the jumps to the innermost block's own labels, and lets those that they hid be seen again. */
    private void endLocalLabels() {
        List<LocalLabel> open = context.localLabels;
        while (!open.isEmpty() && open.get(open.size() - 1).depth() >= checker.scopes.depth()) {
            LocalLabel local = open.remove(open.size() - 1);
            Word name = local.name();
            Symbol label = context.labels.remove(name.text());
            if (label != null) {
                label.depth = local.depth();
                checker.info.setReferent(name.at(), label);
            }
            for (int i = context.jumps.size() - 1; i >= local.firstJump(); i--) {
                if (context.jumps.get(i).text().equals(name.text())) {
                    Word jump = context.jumps.remove(i);
                    if (label != null) {
                        checker.info.setReferent(jump.at(), label);
                    } else if (!checker.info.hasErrors) {
                        checker.report(
                                UNDECLARED_NAME,
                                jump,
                                "the block that declares the label " + name.quoted() + " does not have it");
                    }
                }
            }
            if (local.hidden() != null) {
                context.labels.put(name.text(), local.hidden());
            }
        }
    }

    Type blockLiteral(Expr.BlockLiteral literal) {
        if (!checker.dialect.hasBlocks) {
            return checker.reportMissingFeature(literal.first(), "a block", "__opencl_c_device_enqueue");
        }
        FunctionContext outer = context;
        context = new FunctionContext(literal.result() == null ? null : checker.types.of(literal.result()), false);
        context.outerDepth = checker.scopes.depth();
        Type.Function signature = checker.types.signature(UNKNOWN, literal.parameters(), false, literal.last());
        checker.scopes.enter();
        for (Symbol parameter : checker.types.lastParameters()) {
            checker.scopes.importFromHead(parameter);
        }
        checkBody(literal.body());
        checker.scopes.leave(literal.last());
        Type result = context.result == null ? Scalar.VOID : context.result;
        context = outer;
        return new Type.Block(new Type.Function(result, signature.parameters(), false));
    }

    Type valueOf(Expr.StatementExpression expression) {
        check(expression.block());
        List<Stmt> items = expression.block().items();
        Stmt last = null;
        for (Stmt item : items) {
            last = item instanceof Stmt.Empty ? last : item;
        }
        while (last instanceof Stmt.Labeled labeled) {
            last = labeled.body();
        }
        if (last instanceof Stmt.ExpressionStatement value) {
            return checker.expressions.decay(value.expression(), checker.info.typeOf(value.expression()));
        }
        return last instanceof Stmt.Broken ? UNKNOWN : Scalar.VOID;
    }

    void check(Stmt statement) {
        if (statement instanceof Stmt.ExpressionStatement evaluate) {
            checker.expressions.check(evaluate.expression());
        } else if (statement instanceof Declaration declaration) {
            if (declaration.specifiers().has(Keywords.LOCAL_LABEL)) {
                declareLocalLabels(declaration);
            } else {
                checker.declarations.check(declaration, false);
            }
        } else if (statement instanceof Stmt.Block block) {
            checker.scopes.enter();
            for (Stmt item : block.items()) {
                check(item);
            }
            endLocalLabels();
            checker.scopes.leave(block.last());
        } else if (statement instanceof Stmt.If branch) {
            condition(branch.condition());
            check(branch.then());
            if (branch.otherwise() != null) {
                check(branch.otherwise());
            }
        } else if (statement instanceof Stmt.Return exit) {
            returnStatement(exit);
        } else if (statement instanceof Stmt.For loop) {
            forLoop(loop);
        } else if (statement instanceof Stmt.While loop) {
            condition(loop.condition());
            loopBody(loop.body());
        } else if (statement instanceof Stmt.DoWhile loop) {
            loopBody(loop.body());
            condition(loop.condition());
        } else {
            checkOtherKinds(statement);
        }
    }

    private void checkOtherKinds(Stmt statement) {
        if (statement instanceof Stmt.Switch choice) {
            switchStatement(choice);
        } else if (statement instanceof Stmt.Case label) {
            caseLabel(label);
            check(label.body());
        } else if (statement instanceof Stmt.Labeled labeled) {
            Symbol twin = context.labels.put(
                    labeled.label().text(), checker.scopes.create(labeled.label(), Symbol.Kind.LABEL, Scalar.VOID));
            if (twin != null) {
                checker.reportRedefinition(labeled.label(), "there is already a label `" + twin.name() + "`", twin);
            }
            check(labeled.body());
        } else if (statement instanceof Stmt.Goto jump) {
            context.jumps.add(jump.label());
        } else if (statement instanceof Stmt.Break && context.loops == 0 && context.cases == null) {
            reportMisplaced(statement, "`break` is outside any loop or `switch`");
        } else if (statement instanceof Stmt.Continue && context.loops == 0) {
            reportMisplaced(statement, "`continue` is outside any loop");
        } else if (statement instanceof Stmt.Assembly assembly) {
            assembly.outputs().forEach(checker.expressions::check);
            assembly.inputs().forEach(checker.expressions::check);
        } else if (statement instanceof Stmt.StaticAssert assertion) {
            Long value = checker.expressions.checkIntegerConstant(assertion.condition(), "an assertion");
            if (value != null && value == 0) {
                checker.report(
                        STATIC_ASSERT,
                        assertion.condition(),
                        "this assertion fails" + (assertion.message() == null ? "" : ": " + assertion.message()));
            }
        } else if (statement instanceof Stmt.Broken broken) {
            checker.declarations.declarePlaceholders(broken.declared());
        }
    }

    /** After another error, the loop or {@code switch} may be what was lost. */
    private void reportMisplaced(Stmt statement, String message) {
        if (!checker.info.hasErrors) {
            checker.report(INVALID_STATEMENT, statement.first(), message);
        }
    }

    private void condition(Expr condition) {
        Type type = checker.expressions.checkRvalue(condition);
        if (!TypeRules.isScalar(type) && !TypeRules.isUnknown(type)) {
            String advice = type.canonical() instanceof Type.Vector
                    ? "\nreduce a comparison of vectors with `any` or `all`"
                    : "";
            TokenDiagnostic finding = TokenDiagnostic.of(
                    TYPE_MISMATCH, condition, "a condition must be a scalar, and this is " + type.quoted() + advice);
            if (TypeRules.hasIntegerLanes(type)) {
                finding =
                        SemanticFixes.wrapInCall(SemanticFixes.wrapInCall(finding, condition, "any"), condition, "all");
            }
            checker.report(finding);
        }
    }

    private void forLoop(Stmt.For loop) {
        checker.scopes.enter();
        if (loop.start() != null) {
            check(loop.start());
        }
        if (loop.condition() != null) {
            condition(loop.condition());
        }
        if (loop.step() != null) {
            checker.expressions.check(loop.step());
        }
        loopBody(loop.body());
        checker.scopes.leave(loop.last());
    }

    private void loopBody(Stmt body) {
        context.loops++;
        check(body);
        context.loops--;
    }

    private void switchStatement(Stmt.Switch choice) {
        Type type = checker.expressions.checkRvalue(choice.subject());
        if (!TypeRules.isInteger(type) && !TypeRules.isUnknown(type)) {
            checker.report(TYPE_MISMATCH, choice.subject(), "`switch` needs an integer, and this is " + type.quoted());
        }
        Scalar number = TypeRules.numericScalar(type);
        SwitchLabels outer = context.cases;
        context.cases = new SwitchLabels(number != null && number.isInteger() ? number.promoted() : Scalar.LONG);
        check(choice.body());
        context.cases = outer;
    }

    private void caseLabel(Stmt.Case label) {
        SwitchLabels cases = context.cases;
        Long value = label.value() == null
                ? null
                : checker.expressions.checkIntegerConstant(label.value(), "a case's value");
        Long last = label.through() == null
                ? value
                : checker.expressions.checkIntegerConstant(label.through(), "a case's value");
        if (cases == null) {
            reportMisplaced(label, "this label is outside any `switch`");
        } else if (label.value() == null) {
            if (cases.hasDefault) {
                checker.report(INVALID_STATEMENT, label.first(), "this `switch` already has a `default`");
            }
            cases.hasDefault = true;
        } else if (value != null && last != null) {
            Long twice = cases.add(value, last);
            if (twice != null) {
                checker.report(INVALID_STATEMENT, label.value(), "this `switch` already has a case for " + twice);
            }
        }
    }

    private void returnStatement(Stmt.Return exit) {
        Expr value = exit.value();
        Type given = value == null ? Scalar.VOID : checker.expressions.checkRvalue(value);
        Type result = context.result;
        if (result == null) {
            context.result = given;
        } else if (TypeRules.isVoid(result)) {
            if (!TypeRules.isVoid(given) && !TypeRules.isUnknown(given)) {
                checker.report(TYPE_MISMATCH, exit, "a `void` function cannot return a value");
            }
        } else if (value != null) {
            checker.conversions.requireConvertible(result, value, given, "the result");
        } else if (!TypeRules.isUnknown(result) && !context.kernel) {
            checker.report(TYPE_MISMATCH, exit, "this function must return " + result.quoted());
        }
    }
}
