package dev.clide.lint.flow;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.ir.IrVariable;
import dev.clide.language.ir.IrVariable.Storage;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Node;
import dev.clide.lint.flow.TraceStep.Access.Kind;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives variables their addresses, and traces reads and writes of memory. */
final class MemoryTracer {
    private final ControlFlowState flow;
    private final TermFactory terms;
    private final Map<String, Term> programScope = new HashMap<>();

    /** What the private structs hold that never change, such as a kernel's settings, by their memory's id. */
    private final Map<Integer, Term> structs = new HashMap<>();

    MemoryTracer(ControlFlowState flow) {
        this.flow = flow;
        this.terms = flow.terms;
    }

    /** -1 if it is not known. */
    static long size(Type type) {
        Layout layout = Layout.inMemory(type);
        return layout == null ? -1 : layout.size();
    }

    static Type.Pointer pointer(IrExpr address) {
        return (Type.Pointer) address.type();
    }

    Term allocate(
            String name,
            Type type,
            AddressSpace space,
            long bytes,
            @Nullable TokenRange declaration,
            boolean uninitialized) {
        MemoryObject memory =
                new MemoryObject(flow.trace.memories.size(), name, type, space, bytes, declaration, uninitialized);
        flow.trace.memories.add(memory);
        return terms.base(memory);
    }

    /** Says what the struct at an address holds, until it is written. */
    Term holding(Term base, Term value) {
        if (base.memory != null) {
            structs.put(base.memory.id(), value);
        }
        return base;
    }

    Term address(IrExpr.GlobalAddress address) {
        Type type = address.variable().type();
        return programScope.computeIfAbsent(
                address.variable().name(),
                name -> allocate(name, type, address.type().space(), size(type), null, false));
    }

    Term address(IrExpr.Address address) {
        return flow.frame.bases.computeIfAbsent(
                address.variable(),
                variable -> allocate(variable, address.type().space()));
    }

    /** No finding can name a temporary, so it has no bounds and is never uninitialized. */
    private Term allocate(IrVariable variable, AddressSpace space) {
        Symbol symbol = variable.symbol();
        if (symbol == null) {
            return allocate("", variable.type(), space, -1, null, false);
        }
        TokenRange declaration = flow.frame.site(variable.source());
        boolean uninitialized = variable.storage() != Storage.STATIC;
        Term base = allocate(symbol.name(), symbol.type(), space, variable.bytes(), declaration, uninitialized);
        boolean followed = variable.storage() == Storage.PRIVATE
                && variable.type().canonical() instanceof StructType
                && flow.frame.summary.isUnchanged(variable);
        return followed ? holding(base, terms.undefined) : base;
    }

    Term read(Node source, Term address, long bytes, AddressSpace declared) {
        flow.recordAccess(flow.frame.site(source), Kind.READ, address, bytes, declared, null);
        MemoryObject target = address.target();
        AddressSpace space = target == null ? declared : target.space();
        if (space != AddressSpace.PRIVATE && space != AddressSpace.GENERIC) {
            return terms.load(address, (int) bytes);
        }
        Term struct = target == null ? null : structs.get(target.id());
        Long fixed = address.fixedAddress();
        if (target == null || struct == null || struct == terms.undefined || fixed == null) {
            return terms.unknown;
        }
        return bytes == size(target.elementType()) ? struct : terms.opaque(fixed - target.base(), struct);
    }

    void write(Node source, Term address, long bytes, AddressSpace space, Term value) {
        flow.recordAccess(flow.frame.site(source), Kind.WRITE, address, bytes, space, value);
        MemoryObject target = address.target();
        if (target != null) {
            structs.computeIfPresent(
                    target.id(), (id, old) -> old == terms.undefined ? value : terms.opaque(0, old, value));
        }
    }
}
