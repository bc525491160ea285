package dev.clide.lint.flow;

import dev.clide.lint.flow.Term.Op;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The way into this package. */
public final class Tracer {
    /** In tokens. Only generated code is longer. */
    private static final int LONGEST = 60_000;

    private Tracer() {}

    /** Null for a function that cannot be followed: one with a syntax error, a {@code goto} or a block, or a huge one. */
    public static @Nullable Trace trace(Analysis analysis, TopLevel function) {
        Symbol symbol = function.function();
        Variables variables = function.tokens().size() > LONGEST ? null : Variables.of(function);
        if (symbol == null || variables == null) {
            return null;
        }
        Trace trace = new Trace(symbol.isKernel(), symbol.requiredWorkGroupSize());
        Flow flow = new Flow(trace, new Frame(variables, null));
        List<Term> arguments = new ArrayList<>();
        for (Symbol parameter : variables.parameters()) {
            arguments.add(argument(flow, parameter, arguments.size()));
            trace.parameters.add(parameter.name());
        }
        new ExpressionTracer(flow, analysis).calls.enter(arguments);
        trace.root.contents = Step.contents(trace.root.body);
        Uniformity.settle(trace.terms.all, trace.regions);
        return trace;
    }

    /** A kernel's arguments are the same for every work-item. Of a helper's nothing is known. */
    private static Term argument(Flow flow, Symbol parameter, int position) {
        boolean kernel = flow.trace.isKernel();
        Type pointee = Types.pointee(parameter.type());
        if (pointee == null) {
            return kernel ? flow.terms.leaf(Op.ARGUMENT, position, Term.ARGUMENT) : flow.terms.unknown;
        }
        AddressSpace space = Types.space(pointee);
        Site name = new Site(flow.frame.body, parameter.token(), parameter.token());
        Type elements = new Type.Array(pointee, Type.Array.UNSIZED);
        Term base = flow.newMemory(parameter.name(), elements, space, -1, name, kernel && space == AddressSpace.LOCAL);
        return kernel ? base : flow.terms.offset(base, flow.terms.unknown, 1);
    }
}
