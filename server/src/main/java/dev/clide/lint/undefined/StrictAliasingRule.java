package dev.clide.lint.undefined;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrStmt;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.lint.LintContext;
import dev.clide.lint.LintFinding;
import dev.clide.lint.TokenRangeLocator;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.index.FunctionIndex;
import dev.clide.lint.index.IrUse;
import dev.clide.lint.index.Polynomial.Factor;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Fix;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A variable that is written as one scalar type and read as another, so that the optimiser may reorder the two. Characters,
 * vectors, members and volatile accesses are left alone, as compilers take those to alias. So are a kernel's buffers, whose
 * parts may hold different types.
 */
final class StrictAliasingRule {
    /** How many calls deep a pointer is followed. */
    private static final int DEPTH = 3;

    /** {@code source} is the access, or the argument through which a helper makes it. */
    private record TypedAccess(Factor memory, Scalar type, boolean writes, Node source) {}

    private final LintContext context;
    private final Map<FunctionIndex, List<TypedAccess>> helpers = new HashMap<>();

    private StrictAliasingRule(LintContext context) {
        this.context = context;
    }

    static void check(LintContext context) {
        FunctionIndex index = context.index();
        if (index != null && CastAccess.castsPointers(context)) {
            new StrictAliasingRule(context)
                    .accesses(index, DEPTH).stream()
                            .collect(
                                    Collectors.groupingBy(TypedAccess::memory, LinkedHashMap::new, Collectors.toList()))
                            .forEach((memory, accesses) -> checkMemory(context, index, memory, accesses));
        }
    }

    private static void checkMemory(
            LintContext context, FunctionIndex index, Factor memory, List<TypedAccess> accesses) {
        Scalar declared = memory.variable() == null ? null : declaredType(index, memory.variable());
        if (declared == null) {
            return;
        }
        Map<Boolean, List<TypedAccess>> isOwn =
                accesses.stream().collect(Collectors.partitioningBy(access -> mayAlias(access.type(), declared)));
        for (TypedAccess cast : isOwn.getOrDefault(false, List.of())) {
            for (TypedAccess own : isOwn.getOrDefault(true, List.of())) {
                if (cast.writes() != own.writes()) {
                    report(context, memory, cast, own);
                    return;
                }
            }
        }
    }

    private static @Nullable Scalar declaredType(FunctionIndex index, IrVariable variable) {
        Type type = variable.type().canonical();
        if (index.isParameter(variable) && type instanceof Type.Pointer pointer) {
            boolean shared = pointer.space() != AddressSpace.PRIVATE && pointer.space() != AddressSpace.GENERIC;
            type = shared ? Scalar.VOID : pointer.pointee().canonical();
        }
        return TypeRules.innermostElement(type).canonical() instanceof Scalar scalar && scalar.bytes() > 1
                ? scalar
                : null;
    }

    private static boolean mayAlias(Scalar a, Scalar b) {
        return a.bytes() == b.bytes() && a.isInteger() == b.isInteger();
    }

    private List<TypedAccess> accesses(FunctionIndex index, int depth) {
        List<TypedAccess> found = new ArrayList<>();
        for (IrUse<IrExpr.Load> load : index.all(IrExpr.Load.class)) {
            add(
                    found,
                    index,
                    load.node().address(),
                    load.node().type(),
                    false,
                    load.node().source());
        }
        for (IrUse<IrStmt.Store> store : index.all(IrStmt.Store.class)) {
            add(
                    found,
                    index,
                    store.node().address(),
                    store.node().value().type(),
                    true,
                    CastAccess.targetOf(store.node()));
        }
        for (IrUse<IrExpr.Call> call : depth == 0 ? List.<IrUse<IrExpr.Call>>of() : index.all(IrExpr.Call.class)) {
            addThrough(found, index, call.node(), depth);
        }
        return found;
    }

    private static void add(
            List<TypedAccess> found, FunctionIndex index, IrExpr address, Type type, boolean writes, Node source) {
        if (type instanceof Scalar scalar
                && scalar.bytes() > 1
                && !(source instanceof Expr.Member)
                && address.type() instanceof Type.Pointer pointer
                && !pointer.pointee().qualifiers().isVolatile()) {
            Factor memory = index.values().of(address).base();
            if (memory != null) {
                found.add(new TypedAccess(memory, scalar, writes, source));
            }
        }
    }

    private void addThrough(List<TypedAccess> found, FunctionIndex index, IrExpr.Call call, int depth) {
        for (int at = 0; at < call.arguments().size(); at++) {
            IrExpr argument = call.arguments().get(at);
            Factor memory = argument.type() instanceof Type.Pointer
                    ? index.values().of(argument).base()
                    : null;
            IrVariable variable = memory == null ? null : memory.variable();
            FunctionIndex helper =
                    variable == null || declaredType(index, variable) == null ? null : context.indexOf(call);
            if (memory == null
                    || helper == null
                    || at >= helper.code().parameters().size()) {
                continue;
            }
            List<TypedAccess> inside = helpers.get(helper);
            if (inside == null) {
                inside = accesses(helper, depth - 1);
                helpers.put(helper, inside);
            }
            IrVariable parameter = helper.code().parameters().get(at);
            Set<List<Object>> kinds = new HashSet<>();
            Scalar declared = declaredType(helper, parameter);
            for (TypedAccess access : inside) {
                // A cast in the helper is reported there.
                boolean cast = declared != null && !mayAlias(access.type(), declared);
                if (access.memory().variable() == parameter
                        && !cast
                        && kinds.add(List.of(access.type(), access.writes()))) {
                    found.add(new TypedAccess(memory, access.type(), access.writes(), argument.source()));
                }
            }
        }
    }

    private static void report(LintContext context, Factor memory, TypedAccess cast, TypedAccess own) {
        String advice = cast.type().bytes() == own.type().bytes()
                ? "reinterpret the value with `as_"
                        + (cast.writes() ? own : cast).type().keyword() + "`"
                : "use a union, `uchar` or shifts";
        context.report(LintFinding.of(
                        DiagnosticCode.STRICT_ALIASING,
                        context.rangeOf(cast.source()),
                        "`%s` is written as `%s` and read as `%s`, so the optimiser may drop or delay the write\n%s"
                                .formatted(
                                        memory.name(),
                                        (cast.writes() ? cast : own).type().keyword(),
                                        (cast.writes() ? own : cast).type().keyword(),
                                        advice))
                .withNote(
                        context.rangeOf(own.source()),
                        (own.writes() ? "written" : "read") + " as `"
                                + own.type().keyword() + "` here")
                .withFix(asReinterpretation(context, cast, own)));
    }

    /** Turns a read such as {@code *(uint *)&x} into {@code as_uint(x)}. */
    private static Function<TokenRangeLocator, @Nullable Fix> asReinterpretation(
            LintContext context, TypedAccess cast, TypedAccess own) {
        if (cast.type().bytes() == own.type().bytes()
                && cast.source() instanceof Expr.Unary read
                && read.operator() == Operator.DEREFERENCE
                && read.operand().withoutParens() instanceof Expr.Cast pointer
                && pointer.operand().withoutParens() instanceof Expr.Unary address
                && address.operator() == Operator.ADDRESS
                && context.function.typeOf(address.operand()).canonical() == own.type()
                && CastAccess.isPlainRead(context, read)) {
            TokenRange whole = context.rangeOf(read);
            List<TokenRange> value = List.of(context.rangeOf(address.operand()));
            String call = "as_" + cast.type().keyword();
            return locator -> locator.rewrite("Read with `" + call + "`", whole, call + "(%s)", value);
        }
        return locator -> null;
    }
}
