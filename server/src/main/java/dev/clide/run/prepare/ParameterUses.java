package dev.clide.run.prepare;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrFunction;
import dev.clide.language.ir.IrNodes;
import dev.clide.language.ir.IrProgram;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.plan.KernelLaunch;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Whether a kernel may read or write through each parameter. Pointers are followed through registers and into calls. One
 * that escapes, into memory, an integer or code without IR, does all that its type allows.
 */
public final class ParameterUses {
    private final IrProgram program;
    private final List<Symbol> parameters;
    private final Map<String, AccessQualifier> uses = new HashMap<>();

    /** The kernel's parameters that each variable may point into. */
    private final Map<IrVariable, Set<Symbol>> targets = new HashMap<>();

    private final Set<IrFunction> reached = Collections.newSetFromMap(new IdentityHashMap<>());
    private boolean hasGrown;

    private ParameterUses(IrProgram program, List<Symbol> parameters) {
        this.program = program;
        this.parameters = parameters;
    }

    /** By name, without those that the kernel never uses. {@code sources} are by the plan's program indexes. */
    public static Map<String, AccessQualifier> of(KernelLaunch launch, List<AnalyzedSource> sources) {
        IrProgram program = new IrProgram(sources.get(launch.program()).analysis());
        Symbol symbol = program.analysis().global(launch.kernel());
        IrFunction kernel = symbol == null ? null : program.function(symbol);
        if (kernel == null || kernel.parameters().size() != launch.arguments().size()) {
            Map<String, AccessQualifier> unknown = new HashMap<>();
            launch.arguments()
                    .forEach(argument -> unknown.put(argument.parameter().name(), AccessQualifier.READ_WRITE));
            return unknown;
        }
        ParameterUses walk = new ParameterUses(program, kernel.owner().parameters());
        walk.follow(kernel);
        return walk.uses;
    }

    public static boolean mayRead(KernelLaunch launch, int memory, List<AnalyzedSource> sources) {
        return usesOf(launch, memory, sources).anyMatch(use -> use != AccessQualifier.WRITE_ONLY);
    }

    public static boolean mayWrite(KernelLaunch launch, int memory, List<AnalyzedSource> sources) {
        return usesOf(launch, memory, sources).anyMatch(use -> use != AccessQualifier.READ_ONLY);
    }

    private static Stream<AccessQualifier> usesOf(KernelLaunch launch, int memory, List<AnalyzedSource> sources) {
        List<String> names = launch.parametersIn(memory);
        Map<String, AccessQualifier> uses = names.isEmpty() ? Map.of() : of(launch, sources);
        return names.stream().map(uses::get).filter(Objects::nonNull);
    }

    public static AccessQualifier union(AccessQualifier first, AccessQualifier second) {
        return first == second ? first : AccessQualifier.READ_WRITE;
    }

    /** Until nothing grows, because a loop may use a pointer above the line that sets it. */
    private void follow(IrFunction kernel) {
        reached.add(kernel);
        for (int index = 0; index < parameters.size(); index++) {
            point(kernel.parameters().get(index), List.of(parameters.get(index)));
        }
        while (hasGrown) {
            hasGrown = false;
            List.copyOf(reached).forEach(function -> IrNodes.walk(function.body(), this::visit, this::visit));
        }
    }

    private void point(IrVariable variable, List<Symbol> into) {
        boolean holdsAddress = variable.type().canonical() instanceof Type.Pointer
                || variable.type().canonical() instanceof Type.Image;
        hasGrown |= holdsAddress
                && targets.computeIfAbsent(variable, first -> new HashSet<>()).addAll(into);
    }

    private void visit(IrStmt statement) {
        if (statement instanceof IrStmt.Assign assign) {
            point(assign.variable(), targetsOf(assign.value()));
        } else if (statement instanceof IrStmt.Store store) {
            add(targetsOf(store.address()), AccessQualifier.WRITE_ONLY);
            escape(store.value());
        } else if (statement instanceof IrStmt.Copy copy) {
            add(targetsOf(copy.to()), AccessQualifier.WRITE_ONLY);
            add(targetsOf(copy.from()), AccessQualifier.READ_ONLY);
        }
    }

    private void visit(IrExpr value) {
        if (value instanceof IrExpr.Load load) {
            add(targetsOf(load.address()), AccessQualifier.READ_ONLY);
        } else if (value instanceof IrExpr.BuiltinCall call) {
            for (int index = 0; index < call.arguments().size(); index++) {
                add(targetsOf(call.arguments().get(index)), useOfArgument(call, index));
            }
        } else if (value instanceof IrExpr.Call call) {
            enter(call);
        } else if (value instanceof IrExpr.Address address) {
            add(targets.getOrDefault(address.variable(), Set.of()), AccessQualifier.READ_WRITE);
        } else if (value instanceof IrExpr.Convert || value instanceof IrExpr.Reinterpret) {
            if (!(value.type() instanceof Type.Pointer) && value.type() != Scalar.BOOL) {
                IrNodes.operands(value).forEach(this::escape);
            }
        } else if (value instanceof IrExpr.Unsupported code) {
            add(code.operands() == null ? parameters : List.of(), AccessQualifier.READ_WRITE);
            for (IrExpr operand : Objects.requireNonNullElse(code.operands(), List.<IrExpr>of())) {
                IrNodes.walk(operand, this::visit, this::visit);
                escape(operand);
            }
        }
    }

    private static AccessQualifier useOfArgument(IrExpr.BuiltinCall call, int index) {
        return switch (call.function().operation()) {
            case VECTOR_LOAD, PREFETCH -> AccessQualifier.READ_ONLY;
            case VECTOR_STORE -> AccessQualifier.WRITE_ONLY;
            case ASYNC_COPY -> index == 0 ? AccessQualifier.WRITE_ONLY : AccessQualifier.READ_ONLY;
            default -> AccessQualifier.READ_WRITE;
        };
    }

    /** Only a function that is given one of the pointers is lowered. */
    private void enter(IrExpr.Call call) {
        List<IrExpr> arguments = call.arguments();
        if (arguments.stream().allMatch(argument -> targetsOf(argument).isEmpty())) {
            return;
        }
        IrFunction callee = program.function(call.callee());
        if (callee == null || callee.parameters().size() != arguments.size()) {
            arguments.forEach(this::escape);
            return;
        }
        reached.add(callee);
        for (int index = 0; index < arguments.size(); index++) {
            point(callee.parameters().get(index), targetsOf(arguments.get(index)));
        }
    }

    private void escape(IrExpr pointer) {
        add(targetsOf(pointer), AccessQualifier.READ_WRITE);
    }

    private List<Symbol> targetsOf(IrExpr value) {
        if (value instanceof IrExpr.Read read) {
            return List.copyOf(targets.getOrDefault(read.variable(), Set.of()));
        }
        return value instanceof IrExpr.Load || !(value.type() instanceof Type.Pointer)
                ? List.of()
                : IrNodes.operands(value).stream()
                        .flatMap(operand -> targetsOf(operand).stream())
                        .toList();
    }

    private void add(Collection<Symbol> used, AccessQualifier use) {
        for (Symbol parameter : used) {
            Type type = parameter.type().canonical();
            if (type instanceof Type.Image image) {
                uses.put(parameter.name(), image.access());
            } else if (type instanceof Type.Pointer pointer) {
                boolean fixed = pointer.pointee().qualifiers().isConst() || pointer.space() == AddressSpace.CONSTANT;
                uses.merge(parameter.name(), fixed ? AccessQualifier.READ_ONLY : use, ParameterUses::union);
            }
        }
    }
}
