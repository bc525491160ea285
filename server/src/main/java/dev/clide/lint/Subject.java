package dev.clide.lint;

import dev.clide.lint.flow.Body;
import dev.clide.lint.flow.Calls;
import dev.clide.lint.flow.Site;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Corners;
import dev.clide.lint.replay.GroupSize;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.builtin.Target;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A function under the rules: what they share about it, and what they have found. */
final class Subject {
    final TopLevel function;
    final Symbol symbol;
    final Body body;
    final Target target;

    /** Null if the function cannot be followed. */
    final @Nullable Trace trace;

    private final Analysis analysis;
    private final Calls calls;
    private final List<Fault> faults = new ArrayList<>();
    private long @Nullable [] groupSize;
    private @Nullable Corners corners;

    Subject(Analysis analysis, TopLevel function, Symbol symbol, Calls calls, @Nullable Trace trace) {
        this.analysis = analysis;
        this.function = function;
        this.symbol = symbol;
        this.body = Body.of(function);
        this.target = analysis.target();
        this.calls = calls;
        this.trace = trace;
    }

    long[] groupSize(Trace traced) {
        if (groupSize == null) {
            groupSize = GroupSize.likely(traced);
        }
        return groupSize;
    }

    Corners corners(Trace traced) {
        if (corners == null) {
            corners = new Corners(traced);
        }
        return corners;
    }

    /** This function, or the helper that holds a site. */
    TopLevel functionOf(Site site) {
        Map<Body, TopLevel> functions = calls.resolve(analysis, function);
        return functions == null ? function : functions.getOrDefault(site.body(), function);
    }

    Site nameOf(Symbol declared) {
        return new Site(body, declared.token(), declared.token());
    }

    void report(Fault fault) {
        faults.add(fault);
    }

    List<Fault> faults() {
        return List.copyOf(faults);
    }
}
