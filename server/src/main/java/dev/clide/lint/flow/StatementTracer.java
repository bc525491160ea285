package dev.clide.lint.flow;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.lint.flow.Term.Op;
import dev.clide.lint.flow.TraceStep.Sync.Role;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;

/** Traces statements. */
final class StatementTracer {
    private final ControlFlowState flow;
    private final TermFactory terms;
    private final ExpressionTracer expressions;

    StatementTracer(ControlFlowState flow, ExpressionTracer expressions) {
        this.flow = flow;
        this.terms = flow.terms;
        this.expressions = expressions;
    }

    /** Traces the current frame's function and returns its result. */
    Term function(Term[] arguments) {
        CallFrame frame = flow.frame;
        frame.values.set(frame.result, terms.undefined);
        for (int i = 0; i < arguments.length; i++) {
            frame.values.set(frame.summary.code.parameters().get(i).index(), arguments[i]);
        }
        IrStmt.Block body = frame.summary.code.body();
        List<IrStmt> items = body.statements();
        boolean endsInReturn = !items.isEmpty() && items.get(items.size() - 1) instanceof IrStmt.Return;
        if (frame.summary.returns.cardinality() == (endsInReturn ? 1 : 0)) {
            block(body);
        } else {
            flow.region(false, List.of(), true, () -> {
                frame.returnTarget = flow.region;
                block(body);
            });
        }
        Term result = frame.values.get(frame.result);
        return result == terms.undefined ? terms.unknown : result;
    }

    void all(List<IrStmt> statements) {
        for (int i = 0; i < statements.size() && flow.isReachable(); i++) {
            statement(statements.get(i));
        }
    }

    private void statement(IrStmt statement) {
        CallFrame frame = flow.frame;
        if (statement instanceof IrStmt.Assign assign) {
            assign(assign);
        } else if (statement instanceof IrStmt.Declare declare) {
            frame.values.set(declare.variable().index(), terms.undefined);
        } else if (statement instanceof IrStmt.Evaluate evaluate) {
            expressions.value(evaluate.value());
            dropped(evaluate.value());
        } else if (statement instanceof IrStmt.Store store) {
            Term address = expressions.value(store.address());
            Term value = expressions.value(store.value());
            flow.recordEscape(frame.site(store.source()), value, store.value().type());
            write(
                    store,
                    store.address(),
                    address,
                    MemoryTracer.size(store.value().type()),
                    value);
        } else if (statement instanceof IrStmt.Copy copy) {
            Term to = expressions.value(copy.to());
            Term from = expressions.value(copy.from());
            AddressSpace space = MemoryTracer.pointer(copy.from()).space();
            write(
                    copy,
                    copy.to(),
                    to,
                    copy.bytes(),
                    expressions.memory.read(copy.from().source(), from, copy.bytes(), space));
        } else if (statement instanceof IrStmt.Zero zero) {
            write(zero, zero.address(), expressions.value(zero.address()), zero.bytes(), terms.zero);
        } else if (statement instanceof IrStmt.Block block) {
            block(block);
        } else if (statement instanceof IrStmt.If choice) {
            flow.branch(
                    frame.site(choice.condition().source()),
                    expressions.value(choice.condition()),
                    () -> all(choice.then()),
                    () -> all(choice.otherwise()));
        } else if (statement instanceof IrStmt.Loop loop) {
            loop(loop);
        } else if (statement instanceof IrStmt.Switch choice) {
            Term subject = expressions.value(choice.subject());
            breakable(choice.source(), false, () -> arms(choice, subject));
        } else if (statement instanceof IrStmt.Return exit) {
            returnWith(exit.value() == null ? terms.undefined : expressions.value(exit.value()));
        } else if (statement instanceof IrStmt.Break) {
            flow.exit(frame.breakTarget);
        } else if (statement instanceof IrStmt.Continue) {
            flow.exit(frame.continueTarget);
        } else if (statement instanceof IrStmt.Goto jump) {
            flow.exit(frame.gotoTargets.get(jump.label()));
        }
    }

    private void assign(IrStmt.Assign assign) {
        IrVariable variable = assign.variable();
        VariableSlots values = flow.frame.values;
        int dimensions = flow.trace.localDimensions;
        int accesses = flow.trace.accesses.size();
        Term value = expressions.value(assign.value());
        if (!flow.frame.summary.isRead(variable) && accesses == flow.trace.accesses.size()) {
            // An id that is fetched out of habit says nothing of the group's shape.
            flow.trace.localDimensions = dimensions;
        }
        if (!flow.frame.summary.isRead(variable)) {
            dropped(assign.value());
        }
        List<Integer> written = assign.components();
        if (written.isEmpty()) {
            values.set(variable.index(), value);
            return;
        }
        Term[] components = new Term[variable.type().width()];
        Arrays.setAll(components, at -> {
            int from = written.indexOf(at);
            return from < 0
                    ? terms.component(values.get(variable.index()), at)
                    : written.size() == 1 ? value : terms.component(value, from);
        });
        values.set(variable.index(), terms.tuple(components));
    }

    private void dropped(IrExpr value) {
        if (value instanceof IrExpr.BuiltinCall call && call.function().operation() == BuiltinOperation.ASYNC_COPY) {
            flow.trace.droppedEvents.add(flow.frame.site(call.source()));
        }
    }

    /** A finding stands at what is written, and not at the whole assignment. */
    private void write(IrStmt statement, IrExpr target, Term address, long bytes, Term value) {
        expressions.memory.write(
                IrNodes.writtenPlace(statement),
                address,
                bytes,
                MemoryTracer.pointer(target).space(),
                value);
    }

    private void returnWith(Term value) {
        flow.frame.values.set(flow.frame.result, value);
        if (flow.frame.returnTarget != null) {
            flow.exit(flow.frame.returnTarget);
        }
    }

    /** Code without IR may ask for ids and hold a barrier. Unless its operands are known, it may also write any memory. */
    void unsupported(IrExpr.Unsupported code) {
        TokenRange site = flow.frame.site(code.source());
        List<IrExpr> operands = code.operands();
        flow.trace.hasOtherIds = true;
        flow.recordSync(site, "", Role.OPAQUE);
        if (operands != null) {
            Runnable use = () ->
                    operands.forEach(operand -> flow.recordEscape(site, expressions.value(operand), operand.type()));
            flow.branch(site, terms.unknown, use, () -> {});
            return;
        }
        flow.recordAccess(site, TraceStep.Access.Kind.ESCAPE, terms.unknown, 1, AddressSpace.GENERIC, null);
        FunctionSummary.UnsupportedEffects effects = Objects.requireNonNull(flow.frame.summary.unsupported.get(code));
        effects.named().forEach(register -> flow.frame.values.set(register.index(), terms.unknown));
        if (effects.returns()) {
            returnWith(terms.unknown);
        }
    }

    /** Its variables begin here, since a jump may pass over their declarations. */
    private void block(IrStmt.Block block) {
        for (IrVariable variable : block.variables()) {
            if (variable.storage() == IrVariable.Storage.REGISTER && !flow.frame.values.has(variable.index())) {
                flow.frame.values.set(variable.index(), terms.undefined);
            }
        }
        if (block.source() instanceof Stmt.Block) {
            withLabels(block.statements());
        } else {
            all(block.statements());
        }
    }

    /** What lies between the first {@code goto} and the last label is a region, which a jump to that label leaves. */
    private void withLabels(List<IrStmt> statements) {
        CallFrame frame = flow.frame;
        int firstGoto = Integer.MAX_VALUE;
        int end = -1;
        for (int i = 0; i < statements.size(); i = afterLoop(statements, i)) {
            if (statements.get(i) instanceof IrStmt.Label label && frame.summary.firstGotos.containsKey(label.name())) {
                firstGoto = Math.min(firstGoto, frame.summary.firstGotos.get(label.name()));
                end = i;
            }
        }
        int start = 0;
        while (start < end
                && statements.get(afterLoop(statements, start) - 1).source().last() < firstGoto) {
            start = afterLoop(statements, start);
        }
        positioned(statements.subList(0, start));
        if (end >= 0 && flow.isReachable()) {
            String label = ((IrStmt.Label) statements.get(end)).name();
            List<IrStmt> skipped = statements.subList(start, end);
            flow.region(false, assignedIn(skipped), false, () -> {
                frame.gotoTargets.put(label, flow.region);
                withLabels(skipped);
            });
        }
        positioned(statements.subList(Math.max(0, end), statements.size()));
    }

    /** The index after the last statement that jumps back to the label at an index; for any other statement, the next. */
    private int afterLoop(List<IrStmt> statements, int index) {
        int lastGoto = statements.get(index) instanceof IrStmt.Label label
                ? flow.frame.summary.lastGotos.getOrDefault(label.name(), -1)
                : -1;
        int after = index + 1;
        while (after < statements.size() && statements.get(after).source().first() <= lastGoto) {
            after++;
        }
        return after;
    }

    /** A jump back to the label is a {@code continue}, and reaching the end of the statements a {@code break}. */
    private void gotoLoop(String label, List<IrStmt> body) {
        flow.region(true, assignedIn(body), false, () -> {
            ControlRegion loop = flow.region;
            flow.region(false, assignedIn(body), false, () -> {
                flow.frame.gotoTargets.put(label, flow.region);
                withLabels(body);
                flow.exit(loop);
            });
        });
    }

    /** For statements in braces, in front of which a fix could put another. */
    private void positioned(List<IrStmt> statements) {
        StatementPosition outer = flow.position;
        int last = -1;
        for (int i = 0; i < statements.size() && flow.isReachable(); i = afterLoop(statements, i)) {
            IrStmt statement = statements.get(i);
            if (statement instanceof IrStmt.Label label && afterLoop(statements, i) > i + 1) {
                gotoLoop(label.name(), statements.subList(i + 1, afterLoop(statements, i)));
                continue;
            }
            if (statement.source() instanceof Stmt source && source.first() > last) {
                flow.position = new StatementPosition(flow.frame.site(source), flow.guard, flow.region, outer);
                last = source.last();
            }
            statement(statement);
        }
        flow.position = outer;
    }

    private Collection<IrVariable> assignedIn(List<IrStmt> statements) {
        int first = statements.stream()
                .mapToInt(each -> each.source().first())
                .min()
                .orElse(0);
        int last =
                statements.stream().mapToInt(each -> each.source().last()).max().orElse(0);
        return flow.frame.summary.assignedIn(first, last);
    }

    private void loop(IrStmt.Loop loop) {
        FunctionSummary summary = flow.frame.summary;
        IrExpr test = loop.condition() instanceof IrExpr.Sequence sequence ? sequence.value() : loop.condition();
        if (!loop.testsFirst() && test instanceof IrExpr.Literal literal && literal.bits() == 0) {
            // The usual wrapper of a macro, which is no loop.
            if (FunctionSummary.anyIn(summary.breaks, loop.source())) {
                breakable(loop.source(), false, () -> iteration(loop));
            } else {
                iteration(loop);
            }
            return;
        }
        breakable(loop.source(), true, () -> {
            if (loop.testsFirst()) {
                test(loop.condition());
            }
            flow.region.bodyGuard = flow.guard;
            iteration(loop);
            all(loop.step());
            if (!loop.testsFirst() && flow.isReachable()) {
                test(loop.condition());
            }
        });
    }

    private void breakable(Node statement, boolean isLoop, Runnable body) {
        CallFrame frame = flow.frame;
        ControlRegion outerBreak = frame.breakTarget;
        int first = statement instanceof Stmt.For loop && loop.start() != null
                ? loop.start().last() + 1
                : statement.first();
        flow.region(isLoop, frame.summary.assignedIn(first, statement.last()), false, () -> {
            frame.breakTarget = flow.region;
            body.run();
        });
        frame.breakTarget = outerBreak;
    }

    private void test(IrExpr condition) {
        ControlRegion loop = flow.region;
        Term holds = expressions.value(condition);
        loop.test = holds.is(1) ? null : holds;
        flow.branch(flow.frame.site(condition.source()), holds, () -> {}, () -> flow.exit(loop));
    }

    private void iteration(IrStmt.Loop loop) {
        CallFrame frame = flow.frame;
        if (!FunctionSummary.anyIn(frame.summary.continues, loop.source())) {
            body(loop);
            return;
        }
        ControlRegion outerContinue = frame.continueTarget;
        flow.region(false, assignedIn(loop.body()), false, () -> {
            frame.continueTarget = flow.region;
            body(loop);
        });
        frame.continueTarget = outerContinue;
    }

    /** A body without braces has a position too, since a fix can add them. */
    private void body(IrStmt.Loop loop) {
        StatementPosition outer = flow.position;
        Stmt body = loop.source() instanceof Stmt.For counted
                ? counted.body()
                : loop.source() instanceof Stmt.While tested
                        ? tested.body()
                        : loop.source() instanceof Stmt.DoWhile repeated ? repeated.body() : null;
        if (body != null && !(body instanceof Stmt.Block)) {
            flow.position = new StatementPosition(flow.frame.site(body), flow.guard, flow.region, outer);
        }
        all(loop.body());
        flow.position = outer;
    }

    /** Each arm is a branch, taken by those that match or fall into it. */
    private void arms(IrStmt.Switch choice, Term subject) {
        Scalar type = (Scalar) choice.subject().type();
        List<Term> matches = choice.arms().stream()
                .map(arm -> arm.cases().stream()
                        .map(label -> matches(subject, type, label))
                        .reduce(terms.zero, terms::or))
                .toList();
        Term entered = terms.zero;
        for (int i = 0; i < matches.size() && flow.isReachable(); i++) {
            IrStmt.Arm arm = choice.arms().get(i);
            entered = terms.or(entered, matches.get(i));
            if (arm.isDefault()) {
                entered = terms.or(entered, terms.not(matches.stream().reduce(terms.zero, terms::or)));
            }
            List<IrStmt> body = arm.body();
            flow.branch(flow.frame.site(choice.subject().source()), entered, () -> positioned(body), () -> {});
            entered = !body.isEmpty() && body.get(body.size() - 1) instanceof IrStmt.Break ? terms.zero : entered;
        }
    }

    private Term matches(Term subject, Scalar type, IrStmt.Case label) {
        Term low = terms.constant(label.low());
        if (label.low() == label.high()) {
            return terms.binary(Op.EQUAL, type, subject, low);
        }
        Term above = terms.binary(Op.LESS, type, terms.constant(label.high()), subject);
        return terms.not(terms.or(terms.binary(Op.LESS, type, subject, low), above));
    }
}
