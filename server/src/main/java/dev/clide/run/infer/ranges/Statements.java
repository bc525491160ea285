package dev.clide.run.infer.ranges;

import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Declaration;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Operator;
import dev.clide.syntax.Stmt;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows control. Both sides of a branch that could go either way are taken, and their states are joined. */
final class Statements {
    private static final int MOST_PASSES = 4200;

    /** A loop whose end depends on data could be followed for ever, and each pass would say less. */
    private static final int MOST_DOUBTFUL_PASSES = 40;

    private static final int HURRIED_PASSES = 1;

    private final Machine machine;

    Statements(Machine machine) {
        this.machine = machine;
    }

    void run(Stmt statement) {
        Frame frame = machine.frame;
        if (statement instanceof Stmt.Block block) {
            block.items().forEach(this::run);
        } else if (statement instanceof Stmt.Labeled labeled) {
            State jumped = frame.jumps.remove(labeled.label().text());
            machine.state.join(jumped == null ? State.unreachable() : jumped);
            run(labeled.body());
        } else if (!machine.state.isReachable()) {
            return;
        } else if (statement instanceof Stmt.Evaluate evaluate) {
            machine.expressions.value(evaluate.expression());
        } else if (statement instanceof Declaration declaration) {
            declaration.items().forEach(item -> new Variables(machine).declare(item));
        } else if (statement instanceof Stmt.If choice) {
            choose(choice);
        } else if (statement instanceof Stmt.For loop) {
            if (loop.start() != null) {
                run(loop.start());
            }
            loop(loop, loop.condition(), loop.body(), loop.step());
        } else if (statement instanceof Stmt.While loop) {
            loop(loop, loop.condition(), loop.body(), null);
        } else if (statement instanceof Stmt.DoWhile loop) {
            loop(loop, loop.condition(), loop.body(), null);
        } else if (statement instanceof Stmt.Switch choice) {
            select(choice);
        } else {
            jump(statement, frame);
        }
    }

    private void jump(Stmt statement, Frame frame) {
        if (statement instanceof Stmt.Break) {
            leaveFor(frame.broken);
        } else if (statement instanceof Stmt.Continue) {
            leaveFor(frame.continued);
        } else if (statement instanceof Stmt.Goto jump) {
            frame.departures++;
            leaveFor(frame.jumps.computeIfAbsent(jump.label().text(), label -> State.unreachable()));
        } else if (statement instanceof Stmt.Return exit) {
            if (exit.value() != null
                    && Objects.requireNonNull(frame.code.function()).type().plain() instanceof Type.Function function) {
                Range[] value = machine.expressions.valueAs(exit.value(), function.result());
                frame.result = frame.result == null ? value : Range.join(frame.result, value, Range::join);
            }
            frame.departures++;
            leaveFor(frame.returned);
        } else if (statement instanceof Stmt.Assembly assembly) {
            assembly.outputs().forEach(machine.places::spoil);
        } else if (statement instanceof Stmt.Case || statement instanceof Stmt.Broken) {
            throw machine.giveUp(statement);
        }
    }

    private void leaveFor(State target) {
        target.join(machine.state);
        machine.state.abandon();
    }

    private void choose(Stmt.If choice) {
        State otherwise = machine.conditions.split(choice.condition(), false);
        run(choice.then());
        State then = machine.state;
        machine.state = otherwise;
        if (choice.otherwise() != null) {
            run(choice.otherwise());
        }
        machine.state.join(then);
    }

    private void loop(Stmt loop, @Nullable Expr condition, Stmt body, @Nullable Expr step) {
        Frame frame = machine.frame;
        State outerBroken = frame.broken;
        int departures = frame.departures;
        State left = State.unreachable();
        State head = State.unreachable();
        int doubtful = 0;
        for (int pass = 0; machine.state.isReachable(); pass++) {
            boolean widens =
                    pass >= (machine.isImpatient() ? HURRIED_PASSES : MOST_PASSES) || doubtful > MOST_DOUBTFUL_PASSES;
            if (widens) {
                machine.widenedLoops += head.isReachable() ? 0 : 1;
                if (!head.widen(machine.state)) {
                    if (!left.isReachable() && departures == frame.departures) {
                        Range causes = Range.anyFrom(machine.footprint.decisive);
                        machine.fault(
                                Fault.Kind.ENDLESS_LOOP, condition == null ? loop : condition, "", causes, Memory.NONE);
                    }
                    break;
                }
                machine.state = head.copy();
            }
            frame.broken = State.unreachable();
            pass(loop instanceof Stmt.DoWhile, condition, body, step);
            doubtful += frame.broken.isReachable() ? 1 : 0;
            left.join(frame.broken);
        }
        machine.widenedLoops -= head.isReachable() ? 1 : 0;
        frame.broken = outerBroken;
        machine.state = left;
    }

    private void pass(boolean testsLast, @Nullable Expr condition, Stmt body, @Nullable Expr step) {
        Frame frame = machine.frame;
        State outerContinued = frame.continued;
        frame.continued = State.unreachable();
        machine.step(body);
        if (condition != null && !testsLast) {
            frame.broken.join(machine.conditions.split(condition, true));
        }
        run(body);
        machine.state.join(frame.continued);
        frame.continued = outerContinued;
        if (step != null && machine.state.isReachable()) {
            machine.expressions.value(step);
        }
        if (condition != null && testsLast) {
            frame.broken.join(machine.conditions.split(condition, true));
        }
    }

    private void select(Stmt.Switch choice) {
        Frame frame = machine.frame;
        Scalar type = Machine.laneOf(machine.typeOf(choice.subject()));
        Range subject = Arithmetic.settled(machine.expressions.number(choice.subject()), type);
        machine.footprint.decisive |= subject.origins();
        List<Stmt> items = choice.body() instanceof Stmt.Block block ? block.items() : List.of(choice.body());
        List<Stmt.Case> labels = items.stream().flatMap(Statements::labels).toList();
        boolean named = subject.isExact() && labels.stream().anyMatch(label -> matches(label, subject));
        State outerBroken = frame.broken;
        State entered = machine.state;
        frame.broken = named || labels.stream().anyMatch(label -> label.value() == null)
                ? State.unreachable()
                : entered.copy();
        machine.state = State.unreachable();
        for (Stmt item : items) {
            Stmt inner = item;
            while (inner instanceof Stmt.Case label) {
                if (label.value() == null ? !named : matches(label, subject)) {
                    machine.state.join(entered);
                }
                inner = label.body();
            }
            run(inner);
        }
        machine.state.join(frame.broken);
        frame.broken = outerBroken;
    }

    private static Stream<Stmt.Case> labels(Stmt item) {
        return item instanceof Stmt.Case label ? Stream.concat(Stream.of(label), labels(label.body())) : Stream.empty();
    }

    private boolean matches(Stmt.Case label, Range subject) {
        if (label.value() == null) {
            return false;
        }
        Range first = machine.expressions.number(label.value());
        machine.watcher.compared(subject, first, false);
        machine.watcher.matched(subject, first);
        Range values = label.through() == null ? first : first.join(machine.expressions.number(label.through()));
        return Arithmetic.mayHold(Operator.EQUAL, values, subject);
    }
}
