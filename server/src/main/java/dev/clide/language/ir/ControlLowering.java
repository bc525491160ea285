package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.semantics.symbol.Constant;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Declaration;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lowers statements. One that has no IR becomes a single unsupported node, and the rest of the function is kept. */
final class ControlLowering {
    private static final class OpenSwitch {
        final Scalar type;

        /** Those that jump to case labels in nested statements. */
        final List<IrStmt.Arm> jumpingArms = new ArrayList<>();

        /** A case whose value is not known, so that neither is the arm to take. */
        @Nullable
        Expr unknownCase;

        OpenSwitch(Scalar type) {
            this.type = type;
        }
    }

    private final FunctionLowering function;

    /** The variables of the innermost scope. */
    private List<IrVariable> scope = new ArrayList<>();

    private OpenSwitch innermost = new OpenSwitch(Scalar.INT);
    private int nestedCases;

    /** Whether one was lowered. It may have been dropped since, with a statement that has no IR. */
    boolean mayHaveGoto;

    ControlLowering(FunctionLowering function) {
        this.function = function;
    }

    IrStmt.Block scoped(Node source, Consumer<List<IrStmt>> contents) {
        List<IrVariable> outer = scope;
        List<IrVariable> own = new ArrayList<>();
        List<IrStmt> out = new ArrayList<>();
        scope = own;
        attempt(out, contents);
        scope = outer;
        return new IrStmt.Block(List.copyOf(own), List.copyOf(out), source);
    }

    private static void attempt(List<IrStmt> out, Consumer<List<IrStmt>> lowering) {
        try {
            lowering.accept(out);
        } catch (NotLowerable unsupported) {
            out.add(unsupported.asStatement());
        }
    }

    /** The block of {@code ({ ... })}, whose last expression goes to {@code consumer}. */
    IrStmt withValue(Stmt.Block block, BiConsumer<Expr, List<IrStmt>> consumer) {
        List<Stmt> items = block.items().stream()
                .filter(item -> !(item instanceof Stmt.Empty))
                .toList();
        return scoped(block, out -> {
            for (int i = 0; i < items.size(); i++) {
                Stmt item = items.get(i);
                while (item instanceof Stmt.Labeled labeled) {
                    out.add(new IrStmt.Label(nameOf(labeled.label()), labeled.label()));
                    item = labeled.body();
                }
                if (i == items.size() - 1 && item instanceof Stmt.ExpressionStatement last) {
                    out.add(new IrStmt.Boundary(last));
                    consumer.accept(last.expression(), out);
                } else {
                    lower(item, out);
                }
            }
        });
    }

    void lower(Stmt statement, List<IrStmt> out) {
        if (statement instanceof Stmt.Block block) {
            out.add(scoped(block, inner -> block.items().forEach(item -> lower(item, inner))));
        } else if (statement instanceof Stmt.Labeled labeled) {
            out.add(new IrStmt.Label(nameOf(labeled.label()), labeled.label()));
            lower(labeled.body(), out);
        } else if (statement instanceof Stmt.Case label) {
            nestedCase(label, out);
        } else if (statement instanceof Stmt.For loop) {
            out.add(scoped(loop, inner -> {
                if (loop.start() != null) {
                    lower(loop.start(), inner);
                }
                inner.add(loop(true, loop.condition(), loop.body(), loop.step(), loop));
            }));
        } else if (statement instanceof Stmt.While loop) {
            out.add(loop(true, loop.condition(), loop.body(), null, loop));
        } else if (statement instanceof Stmt.DoWhile loop) {
            out.add(loop(false, loop.condition(), loop.body(), null, loop));
        } else if (!(statement instanceof Stmt.Empty || statement instanceof Stmt.StaticAssert)) {
            if (!(statement instanceof Declaration declaration)
                    || declaration.items().stream().anyMatch(item -> item.initializer() != null)) {
                out.add(new IrStmt.Boundary(statement));
            }
            try {
                simple(statement, out);
            } catch (NotLowerable unsupported) {
                out.add(new IrStmt.Evaluate(function.partial.of(unsupported, Scalar.VOID, statement), statement));
            }
        }
    }

    private void simple(Stmt statement, List<IrStmt> out) {
        if (statement instanceof Stmt.ExpressionStatement evaluate) {
            function.assignments.effect(evaluate.expression(), out);
        } else if (statement instanceof Declaration declaration) {
            function.variables.declare(declaration, scope, out);
        } else if (statement instanceof Stmt.If branch) {
            out.add(new IrStmt.If(
                    condition(branch.condition()), list(branch.then()), list(branch.otherwise()), branch));
        } else if (statement instanceof Stmt.Return exit) {
            function.returning(exit, out);
        } else if (statement instanceof Stmt.Switch choice) {
            out.add(scoped(choice, inner -> inner.add(switchOn(choice))));
        } else if (statement instanceof Stmt.Break) {
            out.add(new IrStmt.Break(statement));
        } else if (statement instanceof Stmt.Continue) {
            out.add(new IrStmt.Continue(statement));
        } else if (statement instanceof Stmt.Goto jump) {
            mayHaveGoto = true;
            out.add(new IrStmt.Goto(nameOf(jump.label()), jump));
        } else if (statement instanceof Stmt.Assembly assembly) {
            function.partial.assembly(assembly, out);
        } else {
            throw new NotLowerable(Reason.ERROR, statement);
        }
    }

    /** Labels that {@code __label__} declared may share a name. */
    private String nameOf(Word label) {
        Symbol symbol = function.declaration.symbolAt(label.at());
        return symbol == null || symbol.depth == 0 ? label.text() : label.text() + "." + symbol.token();
    }

    private List<IrStmt> list(@Nullable Stmt statement) {
        List<IrStmt> out = new ArrayList<>();
        if (statement != null) {
            lower(statement, out);
        }
        return List.copyOf(out);
    }

    private IrExpr condition(Expr condition) {
        return function.partial.attempt(Scalar.BOOL, condition, () -> function.expressions.truth(condition));
    }

    private IrStmt loop(boolean testsFirst, @Nullable Expr condition, Stmt body, @Nullable Expr step, Stmt source) {
        Node place = condition == null ? source : condition;
        IrExpr test = condition == null ? IrValues.bool(true, source) : condition(condition);
        List<IrStmt> steps = new ArrayList<>();
        if (step != null) {
            steps.add(new IrStmt.Boundary(step));
            attempt(steps, inner -> function.assignments.effect(step, inner));
        }
        return new IrStmt.Loop(
                testsFirst,
                IrValues.after(List.of(new IrStmt.Boundary(place)), test, place),
                list(body),
                List.copyOf(steps),
                source);
    }

    private IrStmt switchOn(Stmt.Switch choice) {
        OpenSwitch outer = innermost;
        IrExpr subject;
        try {
            IrExpr value = function.expressions.value(choice.subject());
            subject = IrValues.convert(value, ((Scalar) IrTypes.stored(value.type(), choice.subject())).promoted());
        } catch (NotLowerable unsupported) {
            subject = function.partial.of(unsupported, Scalar.LONG, choice.subject());
        }
        OpenSwitch own = new OpenSwitch((Scalar) subject.type());
        innermost = own;
        List<IrStmt.Arm> arms = new ArrayList<>();
        for (Stmt item : choice.body() instanceof Stmt.Block block ? block.items() : List.of(choice.body())) {
            List<Stmt.Case> labels = new ArrayList<>();
            Stmt statement = item;
            while (statement instanceof Stmt.Case label) {
                labels.add(label);
                statement = label.body();
            }
            if (!labels.isEmpty() || arms.isEmpty()) {
                arms.add(arm(labels));
            }
            lower(statement, arms.get(arms.size() - 1).body());
        }
        arms.addAll(0, own.jumpingArms);
        innermost = outer;
        return new IrStmt.Switch(
                own.unknownCase == null
                        ? subject
                        : new IrExpr.Unsupported(own.type, Reason.ERROR, null, own.unknownCase),
                arms,
                choice);
    }

    /** Its body is yet to be filled. */
    private IrStmt.Arm arm(List<Stmt.Case> labels) {
        List<IrStmt.Case> cases = new ArrayList<>();
        boolean isDefault = false;
        for (Stmt.Case label : labels) {
            Expr value = label.value();
            if (value == null) {
                isDefault = true;
            } else {
                cases.add(
                        new IrStmt.Case(constant(value), constant(label.through() == null ? value : label.through())));
            }
        }
        return new IrStmt.Arm(cases, isDefault, new ArrayList<>());
    }

    private long constant(Expr value) {
        if (function.declaration.constantOf(value) instanceof Constant.Int integer) {
            return innermost.type.wrap(integer.value());
        }
        innermost.unknownCase = value;
        return 0;
    }

    private void nestedCase(Stmt.Case label, List<IrStmt> out) {
        String name = "case." + nestedCases++;
        IrStmt.Arm arm = arm(List.of(label));
        mayHaveGoto = true;
        arm.body().add(new IrStmt.Goto(name, label));
        innermost.jumpingArms.add(arm);
        out.add(new IrStmt.Label(name, label));
        lower(label.body(), out);
    }
}
