package dev.clide.run.infer.ranges;

import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Operator;
import org.jspecify.annotations.Nullable;

/** Decides conditions, and narrows the variables in them to the values for which they hold or fail. */
final class Conditions {
    private final Machine machine;
    private int testing;

    Conditions(Machine machine) {
        this.machine = machine;
    }

    boolean isTesting() {
        return testing > 0;
    }

    /** A condition as a number. */
    Range[] truth(Expr condition) {
        long before = machine.footprint.decisive;
        machine.footprint.decisive = 0;
        State fails = split(condition, false);
        Range truth = Range.of(
                fails.isReachable() ? 0 : 1,
                machine.state.isReachable() ? 1 : 0,
                machine.footprint.decisive & ~Origins.IDS);
        machine.footprint.decisive |= before;
        machine.state.join(fails);
        return new Range[] {truth.low() <= truth.high() ? truth : Range.ZERO};
    }

    /** Leaves the machine in the state where the condition holds, and returns the one where it fails. */
    State split(Expr written, boolean endsLoop) {
        Expr condition = written.bare();
        if (!machine.state.isReachable()) {
            return State.unreachable();
        }
        if (condition instanceof Expr.Unary unary && unary.operator() == Operator.NOT) {
            return swap(split(unary.operand(), endsLoop));
        }
        if (condition instanceof Expr.Binary binary && binary.operator() == Operator.AND) {
            State fails = split(binary.left(), endsLoop);
            fails.join(split(binary.right(), endsLoop));
            return fails;
        }
        if (condition instanceof Expr.Binary binary && binary.operator() == Operator.OR) {
            State holds = swap(split(binary.left(), endsLoop));
            State fails = split(binary.right(), endsLoop);
            machine.state.join(holds);
            return fails;
        }
        return condition instanceof Expr.Binary binary && binary.operator().isComparison()
                ? compare(binary.operator(), binary.left(), binary.right(), endsLoop)
                : compare(Operator.NOT_EQUAL, condition, null, endsLoop);
    }

    private State swap(State other) {
        State current = machine.state;
        machine.state = other;
        return current;
    }

    /** Without a right side, it compares with zero. */
    private State compare(Operator operator, Expr leftSide, @Nullable Expr rightSide, boolean endsLoop) {
        Type type = Expressions.meeting(
                operator, machine.typeOf(leftSide), rightSide == null ? Scalar.INT : machine.typeOf(rightSide));
        Scalar lane = Machine.laneOf(type);
        testing++;
        Range left = operand(leftSide, lane);
        Range right = rightSide == null ? Range.ZERO : operand(rightSide, lane);
        testing--;
        machine.watcher.compared(left, right, endsLoop);
        if (operator == Operator.EQUAL || operator == Operator.NOT_EQUAL) {
            machine.watcher.matched(left, right);
        }
        machine.footprint.decisive |= left.origins() | right.origins();
        if (!left.targets().equals(right.targets()) || left.targets().size() > 1) {
            return machine.state.copy();
        }
        boolean mayHold = Arithmetic.mayHold(operator, left, right);
        if (!mayHold || !Arithmetic.mayHold(Arithmetic.opposite(operator), left, right)) {
            return mayHold ? State.unreachable() : swap(State.unreachable());
        }
        State holds = machine.state.copy();
        assume(Arithmetic.opposite(operator), leftSide, left, rightSide, right, lane);
        State fails = swap(holds);
        assume(operator, leftSide, left, rightSide, right, lane);
        return fails;
    }

    private Range operand(Expr side, Scalar type) {
        Range value = machine.expressions.number(side);
        return Arithmetic.settled(Arithmetic.convert(value, Machine.laneOf(machine.typeOf(side)), type), type);
    }

    private void assume(
            Operator operator, Expr leftSide, Range left, @Nullable Expr rightSide, Range right, Scalar type) {
        if (left.isPointer()) {
            return;
        }
        narrow(leftSide, allowed(operator, left, right, type), type);
        if (rightSide != null) {
            narrow(rightSide, allowed(mirrored(operator), right, left, type), type);
        }
    }

    private static Operator mirrored(Operator comparison) {
        return switch (comparison) {
            case LESS -> Operator.GREATER;
            case LESS_EQUAL -> Operator.GREATER_EQUAL;
            case GREATER -> Operator.LESS;
            case GREATER_EQUAL -> Operator.LESS_EQUAL;
            default -> comparison;
        };
    }

    /** Those of a side's values for which the comparison can hold. */
    private static Range allowed(Operator operator, Range side, Range other, Scalar type) {
        double gap = type.isInteger() ? 1 : 0;
        return switch (operator) {
            case LESS -> side.within(side.low(), Math.min(side.high(), other.high() - gap));
            case LESS_EQUAL -> side.within(side.low(), Math.min(side.high(), other.high()));
            case GREATER -> side.within(Math.max(side.low(), other.low() + gap), side.high());
            case GREATER_EQUAL -> side.within(Math.max(side.low(), other.low()), side.high());
            case EQUAL -> side.within(Math.max(side.low(), other.low()), Math.min(side.high(), other.high()));
            default ->
                side.within(
                        side.low() + (other.is(side.low()) ? gap : 0), side.high() - (other.is(side.high()) ? gap : 0));
        };
    }

    /** Takes it that an expression, converted to a type, lies within some bounds. */
    private void narrow(Expr written, Range bounds, Scalar seenAs) {
        Expr expression = written.bare();
        Scalar type = Machine.laneOf(machine.typeOf(expression));
        Range latest = machine.frame.latest.get(expression.at());
        if (latest == null || latest.isPointer() || latest.isExact()) {
            return;
        }
        Range value = expression instanceof Expr.Binary && type.bytes() >= seenAs.bytes()
                ? latest
                : Arithmetic.settled(latest, type);
        if (seenAs.isInteger() && !survives(value, bounds, seenAs)) {
            return;
        }
        double slack = type.isFloating() && seenAs.isInteger() ? 1 : 0;
        double low = Math.max(value.low(), type.isInteger() ? Math.ceil(bounds.low()) : bounds.low() - slack);
        double high = Math.min(value.high(), type.isInteger() ? Math.floor(bounds.high()) : bounds.high() + slack);
        if (low <= high) {
            restrict(expression, value.within(low, high), type);
        }
    }

    /** Whether a value is within the bounds as it is, given that it is once converted. A negative one may become too large. */
    private static boolean survives(Range value, Range bounds, Scalar type) {
        double half = Arithmetic.greatest(Scalar.integer(type.bytes(), true));
        boolean lowFits = value.low() >= Arithmetic.least(type) || (value.low() >= -half - 1 && bounds.high() <= half);
        return (lowFits || value.low() == -Range.ENDLESS)
                && (value.high() <= Arithmetic.greatest(type) || value.high() == Range.ENDLESS);
    }

    private void restrict(Expr expression, Range value, Scalar type) {
        if (expression instanceof Expr.Name name) {
            replace(name, 0, value);
        } else if (expression instanceof Expr.Member member
                && member.base().bare() instanceof Expr.Name name
                && machine.typeOf(name).plain() instanceof Type.Vector vector) {
            replace(name, Places.swizzle(member.name().text(), vector.width()).get(0), value);
        } else if (expression instanceof Expr.Cast cast) {
            narrow(cast.operand(), value, type);
        } else if (expression instanceof Expr.Call call) {
            int slot = machine.builtins.idSlot(call);
            if (slot != Memory.NONE) {
                machine.state.set(slot, new Range[] {value});
            }
        } else if (expression instanceof Expr.Binary binary
                && (binary.operator() == Operator.ADD || binary.operator() == Operator.SUBTRACT)) {
            restrictTerms(binary, value, type);
        }
    }

    private void restrictTerms(Expr.Binary sum, Range value, Scalar type) {
        Range left = latest(sum.left());
        Range right = latest(sum.right());
        boolean adds = sum.operator() == Operator.ADD;
        Range total = Arithmetic.plus(left, adds ? right : right.negated());
        // The terms say nothing if their sum may have wrapped round to get within the bounds.
        if (!left.isPointer() && !right.isPointer() && (type.isFloating() || survives(total, value, type))) {
            narrowTerm(sum.left(), Arithmetic.plus(value, adds ? right.negated() : right));
            narrowTerm(
                    sum.right(),
                    adds ? Arithmetic.plus(value, left.negated()) : Arithmetic.plus(left, value.negated()));
        }
    }

    private void narrowTerm(Expr term, Range bounds) {
        machine.frame.latest.put(term.bare().at(), latest(term));
        narrow(term, bounds, Scalar.DOUBLE);
    }

    private Range latest(Expr term) {
        return Arithmetic.settled(
                machine.frame.latest.getOrDefault(term.bare().at(), Range.ANY), Machine.laneOf(machine.typeOf(term)));
    }

    private void replace(Expr.Name name, int lane, Range value) {
        Memory variable = machine.places.variable(name);
        if (variable != null && variable.slot != Memory.NONE && lane < machine.state.get(variable.slot).length) {
            Range[] lanes = machine.state.get(variable.slot).clone();
            lanes[lane] = value;
            machine.state.set(variable.slot, lanes);
        }
    }
}
