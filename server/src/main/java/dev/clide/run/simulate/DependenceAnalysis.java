package dev.clide.run.simulate;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.builtin.BuiltinEffect;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.run.simulate.Origins.IdLevel;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Which arguments and ids each place of a kernel may depend on. It walks the kernel and its helpers until nothing grows,
 * and tells apart neither the assignments of one variable nor the calls of one function, so it errs towards more.
 */
final class DependenceAnalysis {
    /**
     * @param operands of an access its address, and of a division its divisor
     * @param conditions those under which it is reached
     */
    record Place(Origins operands, Origins conditions) {
        Place and(Place other) {
            return new Place(operands.and(other.operands), conditions.and(other.conditions));
        }
    }

    /** Updates that leave the same integer in any order. */
    private static final Pattern COMMUTING = Pattern.compile(".*_(add|sub|inc|dec|min|max|and|or|xor)(_explicit)?");

    private final IrProgram program;
    private final Origins.Numbering numbering = new Origins.Numbering();
    private final List<IrFunction> functions = new ArrayList<>();
    private final IdentityHashMap<IrFunction, Origins> callConditions = new IdentityHashMap<>();
    private final IdentityHashMap<IrFunction, Origins> results = new IdentityHashMap<>();
    private final IdentityHashMap<IrVariable, Origins> registers = new IdentityHashMap<>();
    private final IdentityHashMap<IrVariable, Origins> memory = new IdentityHashMap<>();
    private final IdentityHashMap<IrVariable, Origins> definitions = new IdentityHashMap<>();
    private final IdentityHashMap<IrStmt, Origins> guards = new IdentityHashMap<>();
    private final IdentityHashMap<IrVariable, Set<Scalar>> storedLanes = new IdentityHashMap<>();
    private final IdentityHashMap<IrVariable, Set<Scalar>> loadedLanes = new IdentityHashMap<>();
    private final Map<Span, Place> places = new HashMap<>();
    private boolean hasGrown = true;
    private boolean worksInGroups;
    private boolean numbersGroups;

    DependenceAnalysis(IrProgram program, IrFunction kernel) {
        this.program = program;
        for (IrVariable parameter : kernel.parameters()) {
            boolean isMemory = parameter.type() instanceof Type.Pointer || parameter.type() instanceof Type.Image;
            registers.put(parameter, isMemory ? numbering.addressOf(parameter) : numbering.valueOf(parameter));
        }
        reach(kernel, Origins.NONE);
        while (hasGrown) {
            hasGrown = false;
            definitions.clear();
            for (int index = 0; index < functions.size(); index++) {
                new Walk(functions.get(index)).statement(functions.get(index).body());
            }
        }
    }

    Origins valueOf(IrVariable parameter) {
        return numbering.valueOf(parameter);
    }

    Origins addressOf(IrVariable parameter) {
        return numbering.addressOf(parameter);
    }

    /** Null where there is no access, division, condition or call of a built-in. */
    @Nullable
    Place at(Span span) {
        return places.get(span);
    }

    /** What decides whether the part of this variable that is read has been set. Null if nothing is declared there. */
    @Nullable
    Origins definitionOf(Span declaration) {
        return functions.stream()
                .flatMap(function -> function.variables().stream()
                        .filter(each -> program.span(function, each.source()).equals(declaration)))
                .map(variable -> definitions.getOrDefault(variable, Origins.NONE))
                .reduce(Origins::and)
                .orElse(null);
    }

    MemoryUse useOf(IrVariable parameter) {
        Origins written = memory.getOrDefault(parameter, Origins.NONE);
        return new MemoryUse(
                memory.containsKey(parameter),
                written.meets(Origins.ATOMIC_ORDER),
                written.meets(Origins.ROUNDING),
                numbering.sources(written).stream()
                        .filter(DependenceAnalysis::outlivesLaunch)
                        .map(IrVariable::name)
                        .toList(),
                storedLanes.getOrDefault(parameter, Set.of()),
                loadedLanes.getOrDefault(parameter, Set.of()));
    }

    private static boolean outlivesLaunch(IrVariable variable) {
        Type type = variable.type();
        while (type.canonical() instanceof Type.Array array && !isFixed(type)) {
            type = array.element();
        }
        return variable.storage() == IrVariable.Storage.STATIC && variable.symbol() != null && !isFixed(type);
    }

    private static boolean isFixed(Type type) {
        return type.qualifiers().isConst() || type.qualifiers().space() == AddressSpace.CONSTANT;
    }

    /** Whether it has barriers or local ids, and yet never asks which group it is in. */
    boolean mayBeForOneGroup() {
        return worksInGroups && !numbersGroups;
    }

    private void reach(IrFunction function, Origins conditions) {
        if (!callConditions.containsKey(function)) {
            functions.add(function);
        }
        grow(callConditions, function, conditions);
    }

    private <K> void grow(IdentityHashMap<K, Origins> known, K key, Origins more) {
        Origins before = known.get(key);
        Origins after = before == null ? more : before.and(more);
        hasGrown |= !after.equals(before);
        known.put(key, after);
    }

    /** One pass over one function. */
    private final class Walk {
        private final IrFunction function;
        private final List<IrStmt> enclosing = new ArrayList<>();

        /** A condition bears on a variable only if the variable outlives it. */
        private final IdentityHashMap<IrVariable, Integer> declaredAt = new IdentityHashMap<>();

        /** The conditions of the call, of the returns so far, and of an enclosing {@code ?:}. */
        private Origins reached;

        Walk(IrFunction function) {
            this.function = function;
            reached = callConditions.getOrDefault(function, Origins.NONE);
            function.parameters().forEach(parameter -> declaredAt.put(parameter, 0));
        }

        private Origins guardsFrom(int depth) {
            Origins all = Origins.NONE;
            for (IrStmt outer : enclosing.subList(Math.min(depth, enclosing.size()), enclosing.size())) {
                all = all.and(guards.getOrDefault(outer, Origins.NONE));
            }
            return all;
        }

        private Origins conditions() {
            return reached.and(guardsFrom(0));
        }

        private Origins mark(Node source, Origins operands) {
            Node place = source instanceof Expr.Assign assign ? assign.target() : source;
            Place found = new Place(operands, conditions());
            places.merge(program.span(function, place), found, Place::and);
            places.merge(program.span(function, source), found, Place::and);
            return operands;
        }

        void statement(IrStmt statement) {
            if (statement instanceof IrStmt.Declare declare) {
                declaredAt.put(declare.variable(), enclosing.size());
            } else if (statement instanceof IrStmt.Assign assign) {
                declaredAt.putIfAbsent(assign.variable(), enclosing.size());
                write(registers, assign.variable(), Origins.NONE, value(assign.value()));
            } else if (statement instanceof IrStmt.Store store) {
                Origins address = mark(store.source(), value(store.address()));
                IrExpr stored = store.value() instanceof IrExpr.Reinterpret cast ? cast.operand() : store.value();
                store(typed(storedLanes, address, stored.type()), value(store.value()));
            } else if (statement instanceof IrStmt.Copy copy) {
                store(
                        typed(storedLanes, mark(copy.source(), value(copy.to())), Scalar.VOID),
                        load(typed(loadedLanes, mark(copy.source(), value(copy.from())), Scalar.VOID)));
            } else if (statement instanceof IrStmt.Evaluate evaluate) {
                value(evaluate.value());
            } else if (statement instanceof IrStmt.Return || statement instanceof IrStmt.Goto) {
                IrNodes.operands(statement).forEach(result -> grow(results, function, value(result)));
                grow(results, function, guardsFrom(0));
                leave(0);
                reached = conditions();
            } else if (statement instanceof IrStmt.Break || statement instanceof IrStmt.Continue) {
                int target = enclosing.size() - 1;
                while (target > 0 && !(enclosing.get(target) instanceof IrStmt.Loop)) {
                    target--;
                }
                leave(Math.max(0, target));
            } else if (statement instanceof IrStmt.Block block) {
                block.statements().forEach(this::statement);
            } else if (statement instanceof IrStmt.If
                    || statement instanceof IrStmt.Loop
                    || statement instanceof IrStmt.Switch) {
                grow(guards, statement, condition(IrNodes.operands(statement).get(0)));
                enclosing.add(statement);
                IrNodes.nested(statement).forEach(this::statement);
                enclosing.remove(enclosing.size() - 1);
            }
        }

        /** The conditions of a jump become those of the loops that it leaves. */
        private void leave(int depth) {
            for (int level = depth; level < enclosing.size(); level++) {
                if (enclosing.get(level) instanceof IrStmt.Loop loop) {
                    grow(guards, loop, guardsFrom(level));
                }
            }
        }

        private Origins condition(IrExpr condition) {
            return mark(condition.source(), value(condition).withoutAddresses());
        }

        /** Notes what an access takes the memory for, and gives its address. */
        private Origins typed(IdentityHashMap<IrVariable, Set<Scalar>> lanes, Origins address, Type type) {
            for (IrVariable target : numbering.targets(address)) {
                lanes.computeIfAbsent(target, first -> EnumSet.noneOf(Scalar.class))
                        .add(Objects.requireNonNullElse(type.lane(), Scalar.VOID));
            }
            return address;
        }

        private void store(Origins address, Origins value) {
            // An early return decides who stores, even where it has no part in the value.
            Origins stored = reached.meets(Origins.ATOMIC_ORDER) ? value.and(Origins.ATOMIC_ORDER) : value;
            numbering.targets(address).forEach(target -> write(memory, target, address.withoutAddresses(), stored));
        }

        private void write(IdentityHashMap<IrVariable, Origins> held, IrVariable target, Origins index, Origins value) {
            Integer depth = declaredAt.get(target);
            Origins when = index.and(depth == null ? conditions() : guardsFrom(depth));
            grow(held, target, value.and(when));
            // An update such as `sum += x` sets nothing that was unset.
            if (!value.and(when).meets(numbering.valueOf(target))) {
                definitions.merge(target, when, Origins::and);
            }
        }

        private Origins load(Origins address) {
            Origins value = address.withoutAddresses();
            for (IrVariable target : numbering.targets(address)) {
                definitions.merge(target, address.withoutAddresses(), Origins::and);
                value = value.and(numbering.valueOf(target)).and(memory.getOrDefault(target, Origins.NONE));
            }
            return value;
        }

        private Origins value(IrExpr value) {
            Scalar lane = value.type().lane();
            boolean rounds = lane != null
                    && lane.isFloating()
                    && (value instanceof IrExpr.Binary || value instanceof IrExpr.BuiltinCall);
            return rounds ? inputs(value).and(Origins.ROUNDING) : inputs(value);
        }

        private Origins inputs(IrExpr value) {
            if (value instanceof IrExpr.Read read) {
                Origins held = registers.getOrDefault(read.variable(), Origins.NONE);
                return functions.get(0).parameters().contains(read.variable())
                        ? held
                        : held.and(numbering.valueOf(read.variable()));
            } else if (value instanceof IrExpr.Address address) {
                return numbering.addressOf(address.variable());
            } else if (value instanceof IrExpr.GlobalAddress address) {
                IrVariable variable = program.variable(address.variable());
                return variable == null ? Origins.NONE : numbering.addressOf(variable);
            } else if (value instanceof IrExpr.Load load) {
                return load(typed(loadedLanes, mark(load.source(), value(load.address())), load.type()));
            } else if (value instanceof IrExpr.Offset offset) {
                return mark(offset.source(), value(offset.base()).and(value(offset.index())));
            } else if (value instanceof IrExpr.Binary binary
                    && (binary.operator() == Operator.DIVIDE || binary.operator() == Operator.REMAINDER)) {
                return value(binary.left()).and(mark(binary.source(), value(binary.right())));
            } else if (value instanceof IrExpr.Conditional choice) {
                Origins before = reached;
                Origins condition = condition(choice.condition());
                reached = before.and(condition);
                Origins arms = value(choice.then()).and(value(choice.otherwise()));
                reached = before;
                return arms.and(condition);
            } else if (value instanceof IrExpr.Call call) {
                return call(call);
            } else if (value instanceof IrExpr.BuiltinCall call) {
                return builtin(call);
            } else if (value instanceof IrExpr.Sequence sequence) {
                sequence.statements().forEach(this::statement);
            }
            return all(IrNodes.operands(value));
        }

        private Origins all(List<IrExpr> values) {
            return values.stream().map(this::value).reduce(Origins.NONE, Origins::and);
        }

        private Origins call(IrExpr.Call call) {
            IrFunction callee = program.function(call.callee());
            if (callee == null || callee.parameters().size() != call.arguments().size()) {
                return all(call.arguments());
            }
            for (int index = 0; index < call.arguments().size(); index++) {
                grow(
                        registers,
                        callee.parameters().get(index),
                        value(call.arguments().get(index)));
            }
            reach(callee, conditions());
            return results.getOrDefault(callee, Origins.NONE);
        }

        private Origins builtin(IrExpr.BuiltinCall call) {
            List<Origins> arguments = call.arguments().stream().map(this::value).toList();
            Origins all = arguments.stream().reduce(Origins.NONE, Origins::and);
            Origins address = Origins.NONE;
            for (int index = 0; index < arguments.size(); index++) {
                address = isData(call, index) ? address : address.and(arguments.get(index));
            }
            mark(call.source(), address);
            for (int index = 0; index < arguments.size(); index++) {
                if (call.arguments().get(index).type() instanceof Type.Pointer pointer) {
                    typed(
                            isWrittenThrough(call, index) ? storedLanes : loadedLanes,
                            arguments.get(index),
                            pointer.pointee());
                }
            }
            Origins result = all.withoutAddresses();
            switch (call.function().operation()) {
                case WORK_ITEM -> result = result.and(ids(call.function().name()));
                case BARRIER -> worksInGroups = true;
                case WORK_GROUP, SUB_GROUP, SUB_GROUP_BLOCK -> {
                    result = result.and(ids("get_local_id"));
                    if (isWrittenThrough(call, 0)) {
                        store(address, result);
                    } else {
                        result = result.and(load(address));
                    }
                }
                case ADDRESS_SPACE -> result = all;
                case VECTOR_LOAD, IMAGE_READ, IMAGE_QUERY -> result = result.and(load(address));
                case ATOMIC -> {
                    result = result.and(load(address));
                    store(address, leavesSameInAnyOrder(call) ? result : result.and(Origins.ATOMIC_ORDER));
                    result = result.and(Origins.ATOMIC_ORDER);
                }
                case ASYNC_COPY -> {
                    result = result.and(load(address));
                    store(arguments.get(0), result);
                }
                case PREFETCH, PRINTF -> {}
                default -> store(address, result);
            }
            return result;
        }

        private boolean isWrittenThrough(IrExpr.BuiltinCall call, int index) {
            return call.function().effects().contains(BuiltinEffect.WRITES)
                    && (index == 0 || call.function().operation() != BuiltinOperation.ASYNC_COPY);
        }

        private boolean leavesSameInAnyOrder(IrExpr.BuiltinCall atomic) {
            String name = atomic.function().name();
            if (COMMUTING.matcher(name).matches()) {
                return !(atomic.type() instanceof Scalar scalar && scalar.isFloating());
            }
            return name.startsWith("atomic_load")
                    || name.equals("atomic_init")
                    || (atomic.arguments().size() > 1
                            && atomic.arguments().stream().skip(1).allMatch(this::isLiteral));
        }

        private boolean isLiteral(IrExpr value) {
            return value instanceof IrExpr.Literal
                    || (value instanceof IrExpr.Convert cast && isLiteral(cast.operand()));
        }

        /** Whether an argument is only moved, and has no part in where to. */
        private boolean isData(IrExpr.BuiltinCall call, int index) {
            Type type = call.arguments().get(index).type();
            return switch (call.function().operation()) {
                case ATOMIC, MATH -> !(type instanceof Type.Pointer);
                case VECTOR_STORE, WORK_GROUP, SUB_GROUP -> index == 0;
                case IMAGE_WRITE, SUB_GROUP_BLOCK ->
                    isWrittenThrough(call, 0) && index == call.arguments().size() - 1;
                default -> false;
            };
        }

        private Origins ids(String name) {
            if (name.startsWith("get_global") || name.equals("get_work_dim")) {
                return Origins.of(IdLevel.GLOBAL);
            }
            boolean ofGroups = name.equals("get_group_id") || name.equals("get_num_groups");
            worksInGroups = true;
            numbersGroups |= ofGroups;
            return ofGroups ? Origins.of(IdLevel.GROUP) : Origins.of(IdLevel.LOCAL);
        }
    }
}
