package dev.clide.simulator;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Node;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Components;
import dev.clide.source.Span;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** Emits the instructions that tell a {@link StatementObserver} what one function does. */
final class StatementProbes implements Probes {
    private record Floats(Scalar type, Register register) {
        double in(int lane) {
            return FloatBits.value(type, register.bits[lane]);
        }
    }

    private final CodeBuilder code;
    private final StatementObserver observer;
    private final Activation activation;
    private final IdentityHashMap<IrExpr, Register[]> values = new IdentityHashMap<>();

    StatementProbes(StatementObserver observer, Activation activation) {
        code = activation.code;
        this.observer = observer;
        this.activation = activation;
    }

    @Override
    public boolean exposesVariables() {
        return true;
    }

    @Override
    public void enter() {
        code.emit(() -> observer.entered(activation));
    }

    @Override
    public void leave() {
        Node body = activation.function().body().source();
        Span brace = StatementSite.closingBrace(activation.program(), activation.function());
        stopAt(new StatementSite(StatementSite.Kind.END, body, brace));
        code.emit(observer::left);
    }

    @Override
    public void statement(Node source) {
        stopAt(new StatementSite(StatementSite.Kind.START, source, code.span(source)));
    }

    private void stopAt(StatementSite site) {
        if (code.currentBlock().firstStatement == null) {
            code.currentBlock().firstStatement = site;
        }
        code.emit(() -> observer.reached(site));
    }

    @Override
    public void assigned(IrStmt.Assign assign) {
        if (assign.variable().symbol() != null) {
            code.emit(() -> observer.assigned(assign));
        }
    }

    @Override
    public void computed(IrExpr expression, Register[] value) {
        values.put(expression, value);
        if (expression instanceof IrExpr.Call) {
            stopAt(new StatementSite(
                    StatementSite.Kind.AFTER_CALL, expression.source(), code.span(expression.source())));
        } else if (mayBecomeNonFinite(expression) && !floats(expression).isEmpty()) {
            List<Floats> results = floats(expression);
            List<Floats> operands = IrNodes.operands(expression).stream()
                    .flatMap(operand -> floats(operand).stream())
                    .toList();
            Span span = code.span(expression.source());
            code.emit(() -> check(results, operands, span));
        }
    }

    /** {@code INFINITY} and {@code NAN} are quotients of literals, and are meant. So is what a kernel keeps for itself. */
    private static boolean mayBecomeNonFinite(IrExpr expression) {
        if (expression instanceof IrExpr.Load load) {
            return load.address().type() instanceof Type.Pointer pointer
                    && pointer.space() != AddressSpace.PRIVATE
                    && pointer.space() != AddressSpace.LOCAL;
        }
        return expression instanceof IrExpr.Binary binary
                ? !(binary.left() instanceof IrExpr.Literal && binary.right() instanceof IrExpr.Literal)
                : expression instanceof IrExpr.BuiltinCall || expression instanceof IrExpr.Convert;
    }

    private List<Floats> floats(IrExpr expression) {
        Scalar type = Components.type(expression.type());
        Register[] registers = values.get(expression);
        return registers == null || !type.isFloating()
                ? List.of()
                : Arrays.stream(registers)
                        .map(register -> new Floats(type, register))
                        .toList();
    }

    private void check(List<Floats> results, List<Floats> operands, Span span) {
        Mask mask = code.group().mask;
        for (Floats result : results) {
            for (int k = 0; k < mask.count; k++) {
                int lane = mask.lanes[k];
                double value = result.in(lane);
                if (!Double.isFinite(value) && !isInherited(value, operands, lane)) {
                    observer.becameNonFinite(lane, span, value);
                    return;
                }
            }
        }
    }

    private static boolean isInherited(double value, List<Floats> operands, int lane) {
        for (Floats operand : operands) {
            if (Double.isNaN(value) ? Double.isNaN(operand.in(lane)) : !Double.isFinite(operand.in(lane))) {
                return true;
            }
        }
        return false;
    }
}
