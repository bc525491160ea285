package dev.clide.lint.flow;

import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The calls that a trace followed or missed. What was learnt from the trace holds while they lead to the same bodies. */
public final class Calls {
    private record Call(Body caller, int token, @Nullable Body callee) {}

    private final Set<Call> calls = new LinkedHashSet<>();

    void add(Body caller, int token, @Nullable Body callee) {
        calls.add(new Call(caller, token, callee));
    }

    /** Where the traced function and its helpers now are, or null if a helper has changed. */
    public @Nullable Map<Body, TopLevel> resolve(Analysis analysis, TopLevel traced) {
        Map<Body, TopLevel> functions = new HashMap<>(2);
        functions.put(Body.of(traced), traced);
        for (Call call : calls) {
            TopLevel caller = functions.get(call.caller());
            Symbol symbol = caller == null ? null : caller.symbolAt(call.token());
            TopLevel callee = symbol == null ? null : analysis.definitionOf(symbol);
            if ((callee == null ? null : Body.of(callee)) != call.callee()) {
                return null;
            }
            if (callee != null) {
                functions.put(call.callee(), callee);
            }
        }
        return functions;
    }
}
