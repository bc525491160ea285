package dev.clide.semantics;

import dev.clide.semantics.builtin.Builtins;
import dev.clide.source.Diagnostic;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows calls among some of a unit's functions, to find recursion and functions that have no body. */
final class CallGraph {
    private final Analysis analysis;
    private final List<TopLevel> bodies;
    private final BitSet included = new BitSet();
    private final BitSet visited = new BitSet();
    private final BitSet running = new BitSet();
    private final Set<String> undefined = new HashSet<>();
    private final List<Diagnostic> faults = new ArrayList<>();
    private @Nullable Boolean headsAreSound;

    CallGraph(Analysis analysis, List<TopLevel> bodies) {
        this.analysis = analysis;
        this.bodies = bodies;
        for (TopLevel body : bodies) {
            included.set(body.ordinal());
        }
    }

    List<Diagnostic> faults() {
        for (TopLevel body : bodies) {
            Symbol function = body.function();
            if (function != null && function.kernel) {
                visit(body, true);
            }
        }
        // A linker asks only for what a kernel reaches.
        for (TopLevel body : bodies) {
            visit(body, false);
        }
        return faults;
    }

    private void visit(TopLevel caller, boolean linked) {
        Checked body = visited.get(caller.ordinal()) ? null : caller.checkedBody();
        if (body == null) {
            return;
        }
        visited.set(caller.ordinal());
        running.set(caller.ordinal());
        Set<Symbol> followed = new HashSet<>();
        for (Checked.CallSite call : body.calls) {
            if (!followed.add(call.callee())) {
                continue;
            }
            TopLevel callee = analysis.definitionOf(call.callee());
            String name = call.callee().name();
            if (callee == null) {
                if (linked && isUndefined(name) && undefined.add(name)) {
                    report(
                            Fault.UNDEFINED_FUNCTION,
                            caller,
                            call,
                            "`" + name + "` is declared but never defined, so the program will not link by itself");
                }
            } else if (running.get(callee.ordinal())) {
                report(
                        Fault.RECURSION,
                        caller,
                        call,
                        "this call makes `" + name + "` recursive, which OpenCL C forbids");
            } else if (included.get(callee.ordinal())) {
                visit(callee, linked);
            }
        }
        running.clear(caller.ordinal());
    }

    private boolean isUndefined(String name) {
        if (headsAreSound == null) {
            headsAreSound = analysis.declarations().stream().noneMatch(one -> one.checkedHead.hasErrors);
        }
        return headsAreSound
                && !analysis.preprocessed().missingInclude()
                && !Builtins.isVendorName(name)
                && analysis.builtins().function(name) == null;
    }

    private void report(Fault fault, TopLevel caller, Checked.CallSite call, String message) {
        faults.add(fault.at(call.token(), call.token(), message).locate(caller.tokens()));
    }
}
