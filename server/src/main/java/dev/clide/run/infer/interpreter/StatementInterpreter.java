package dev.clide.run.infer.interpreter;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.run.infer.interval.CellLayout;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.IntervalArithmetic;
import dev.clide.run.infer.interval.IntervalMemory;
import dev.clide.run.infer.interval.IntervalState;
import java.util.List;
import java.util.Objects;

/** Follows control. Both sides of a branch that could go either way are taken, and their states are joined. */
final class StatementInterpreter {
    private static final int MOST_PASSES = 4200;

    /** A loop whose end depends on data could be followed for ever, and each pass would say less. */
    private static final int MOST_DOUBTFUL_PASSES = 40;

    private static final int PASSES_PAST_BUDGET = 1;

    private final IntervalInterpreter interpreter;

    StatementInterpreter(IntervalInterpreter interpreter) {
        this.interpreter = interpreter;
    }

    void run(List<IrStmt> statements) {
        for (IrStmt statement : statements) {
            run(statement);
        }
    }

    void run(IrStmt statement) {
        InterpreterFrame frame = interpreter.frame;
        if (statement instanceof IrStmt.Block block) {
            run(block.statements());
        } else if (statement instanceof IrStmt.Label label) {
            interpreter.state.join(
                    Objects.requireNonNullElse(frame.jumps.remove(label.name()), IntervalState.unreachable()));
        } else if (!interpreter.state.isReachable()) {
            return;
        } else if (statement instanceof IrStmt.Boundary start) {
            interpreter.countSteps(
                    interpreter.analysis.work.computeIfAbsent(
                            start, key -> new WorkEstimate(frame.code).ofStatement(start.source())),
                    start.source());
        } else if (statement instanceof IrStmt.Assign assign) {
            assign(assign);
        } else if (statement instanceof IrStmt.Declare declared) {
            // A kernel must not read what it has not set, so any value serves for that, and zero hides the least.
            IrVariable variable = declared.variable();
            CellLayout cells = variable.storage() == IrVariable.Storage.REGISTER
                    ? interpreter.cells(variable.type())
                    : interpreter.memoryOf(variable).cells;
            interpreter.state.set(frame.slot(variable), Interval.repeated(Interval.ZERO, cells.count()));
        } else if (statement instanceof IrStmt.Evaluate evaluate) {
            interpreter.expressions.value(evaluate.value());
        } else if (statement instanceof IrStmt.If choice) {
            IntervalState otherwise = interpreter.conditions.split(choice.condition(), false);
            run(choice.then());
            IntervalState then = interpreter.swap(otherwise);
            run(choice.otherwise());
            interpreter.state.join(then);
        } else if (statement instanceof IrStmt.Loop loop) {
            runLoop(loop);
        } else if (statement instanceof IrStmt.Switch choice) {
            runSwitch(choice);
        } else if (statement instanceof IrStmt.Store store) {
            Interval[] value = interpreter.expressions.value(store.value());
            write(store.address(), store.value().type(), value, store);
        } else if (statement instanceof IrStmt.Copy copy) {
            Type type = typeOfBytes(copy.to(), copy.bytes());
            Interval from = interpreter.expressions.number(copy.from());
            write(
                    copy.to(),
                    type,
                    interpreter.accesses.read(from, type, copy.from().source()),
                    copy);
        } else if (statement instanceof IrStmt.Zero zero) {
            Type type = typeOfBytes(zero.address(), zero.bytes());
            write(
                    zero.address(),
                    type,
                    Interval.repeated(Interval.ZERO, interpreter.cells(type).count()),
                    zero);
        } else {
            targetOf(statement, frame).join(interpreter.state);
            interpreter.state.markUnreachable();
        }
    }

    private void assign(IrStmt.Assign assign) {
        Interval[] value = interpreter.expressions.value(assign.value());
        Interval[] lanes = assign.components().isEmpty()
                ? value
                : interpreter
                        .expressions
                        .value(new IrExpr.Read(assign.variable(), assign.source()))
                        .clone();
        for (int index = 0; index < assign.components().size(); index++) {
            if (assign.components().get(index) < lanes.length) {
                lanes[assign.components().get(index)] = value[index];
            }
        }
        interpreter.state.set(interpreter.frame.slot(assign.variable()), lanes);
    }

    /** Messages quote what is written to, and not the whole assignment. */
    private void write(IrExpr address, Type type, Interval[] value, IrStmt statement) {
        interpreter.accesses.write(
                interpreter.expressions.number(address), type, value, IrNodes.writtenPlace(statement));
    }

    /** A string may fill only the start of an array. */
    private Type typeOfBytes(IrExpr address, long bytes) {
        Type type = IntervalInterpreter.pointee(address);
        return interpreter.cells(type).bytes == bytes ? type : new Type.Array(Scalar.UCHAR, bytes);
    }

    private IntervalState targetOf(IrStmt jump, InterpreterFrame frame) {
        if (jump instanceof IrStmt.Break || jump instanceof IrStmt.Continue) {
            return jump instanceof IrStmt.Break ? frame.broken : frame.continued;
        }
        frame.departures++;
        if (jump instanceof IrStmt.Return exit && exit.value() != null) {
            Interval[] value = interpreter.expressions.value(exit.value());
            frame.result = Interval.join(frame.result, value, Interval::join);
        }
        return jump instanceof IrStmt.Goto named
                ? frame.jumps.computeIfAbsent(named.label(), label -> IntervalState.unreachable())
                : frame.returned;
    }

    private void runLoop(IrStmt.Loop loop) {
        InterpreterFrame frame = interpreter.frame;
        IntervalState outerBroken = frame.broken;
        int departures = frame.departures;
        IntervalState left = IntervalState.unreachable();
        IntervalState head = IntervalState.unreachable();
        int doubtful = 0;
        for (int pass = 0; interpreter.state.isReachable(); pass++) {
            boolean widens = pass >= (interpreter.isPastStepBudget() ? PASSES_PAST_BUDGET : MOST_PASSES)
                    || doubtful > MOST_DOUBTFUL_PASSES;
            if (widens) {
                interpreter.widenedLoops += head.isReachable() ? 0 : 1;
                if (!head.widen(interpreter.state)) {
                    if (!left.isReachable() && departures == frame.departures) {
                        Interval causes = Interval.unbounded(interpreter.footprint.conditionOrigins);
                        interpreter.reportFault(
                                PossibleFault.Kind.ENDLESS_LOOP,
                                loop.condition().source(),
                                "",
                                causes,
                                IntervalMemory.NONE);
                    }
                    break;
                }
                interpreter.state = head.copy();
            }
            frame.broken = IntervalState.unreachable();
            runIteration(loop);
            doubtful += frame.broken.isReachable() ? 1 : 0;
            left.join(frame.broken);
        }
        interpreter.widenedLoops -= head.isReachable() ? 1 : 0;
        frame.broken = outerBroken;
        interpreter.state = left;
    }

    private void runIteration(IrStmt.Loop loop) {
        InterpreterFrame frame = interpreter.frame;
        IntervalState outerContinued = frame.continued;
        frame.continued = IntervalState.unreachable();
        interpreter.countSteps(1, loop.source());
        if (loop.testsFirst()) {
            frame.broken.join(interpreter.conditions.split(loop.condition(), true));
        }
        run(loop.body());
        interpreter.state.join(frame.continued);
        frame.continued = outerContinued;
        run(loop.step());
        if (!loop.testsFirst()) {
            frame.broken.join(interpreter.conditions.split(loop.condition(), true));
        }
    }

    private void runSwitch(IrStmt.Switch choice) {
        InterpreterFrame frame = interpreter.frame;
        Interval subject = interpreter.expressions.wrapped(choice.subject());
        interpreter.footprint.conditionOrigins |= subject.origins();
        boolean named = subject.isExact()
                && choice.arms().stream()
                        .flatMap(arm -> arm.cases().stream())
                        .anyMatch(label -> matches(label, subject));
        IntervalState outerBroken = frame.broken;
        IntervalState entered = interpreter.swap(IntervalState.unreachable());
        frame.broken = named || choice.arms().stream().anyMatch(IrStmt.Arm::isDefault)
                ? IntervalState.unreachable()
                : entered.copy();
        for (IrStmt.Arm arm : choice.arms()) {
            boolean taken = arm.isDefault() && !named;
            for (IrStmt.Case label : arm.cases()) {
                taken |= matches(label, subject);
            }
            if (taken) {
                interpreter.state.join(entered);
            }
            run(arm.body());
        }
        interpreter.state.join(frame.broken);
        frame.broken = outerBroken;
    }

    private boolean matches(IrStmt.Case label, Interval subject) {
        Interval values = Interval.of((double) label.low(), (double) label.high(), 0);
        Interval first = Interval.exactly(values.low());
        interpreter.footprint.steps++;
        interpreter.listener.compared(subject, first, false);
        interpreter.listener.testedForEquality(subject, first);
        // An unsigned 64-bit label with its top bit set reads as negative here.
        return IntervalArithmetic.mayHold(Operator.EQUAL, values, subject)
                || (label.high() < 0 && subject.high() >= 0x1p63);
    }
}
