package dev.clide.lint;

import dev.clide.lint.flow.Body;
import dev.clide.lint.flow.Calls;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.Tracer;
import dev.clide.project.Rules;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.builtin.Target;
import dev.clide.source.Diagnostic;
import dev.clide.source.Quota;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the rules on every kernel, and on the other functions of the main file. Thread-safe; needs a large stack. */
public final class Lint {
    /** What is known of how kernels are launched. */
    @FunctionalInterface
    public interface Launches {
        Launches UNKNOWN = kernel -> null;

        /** Where a kernel is launched on more than one work-item, if anywhere. It is asked only when that matters. */
        @Nullable
        Span wider(String kernel);
    }

    /** What a function's faults hang on, besides its own body and its helpers'. */
    private record Conditions(List<Rule> rules, int version, Target.@Nullable Device device) {}

    private record Result(Calls calls, List<Fault> faults) {}

    private record Spot(String code, Span span) {}

    private final Analysis analysis;
    private final Launches launches;
    private final Conditions conditions;
    private final Map<Spot, Diagnostic> found = new LinkedHashMap<>();

    private Lint(Analysis analysis, Rules levels, Launches launches) {
        this.analysis = analysis;
        this.launches = launches;
        List<Rule> rules = new ArrayList<>(List.of(Rule.values()));
        rules.removeIf(rule -> levels.isOff(rule.code));
        this.conditions = new Conditions(
                rules, analysis.target().version(), analysis.target().device());
    }

    /** The findings at the project's levels, less those that a comment silences. */
    public static List<Diagnostic> check(Analysis analysis, Rules levels, Launches launches) {
        Lint lint = new Lint(analysis, levels, launches);
        Set<TopLevel> functions = new LinkedHashSet<>(analysis.kernels());
        functions.addAll(analysis.mainDeclarations());
        functions.forEach(lint::check);
        return levels.apply(new Quota().add(lint.found.values()).kept());
    }

    public static boolean hasRule(String code) {
        return Stream.of(Rule.values()).anyMatch(rule -> rule.code.equals(code));
    }

    private void check(TopLevel function) {
        Symbol symbol = function.function();
        // Half-typed code is not what its author means.
        if (symbol == null || conditions.rules().isEmpty() || function.hasErrors()) {
            return;
        }
        AtomicReference<@Nullable Result> memo = function.memo(conditions, AtomicReference::new);
        Result result = memo.get();
        Map<Body, TopLevel> involved = result == null ? null : result.calls().resolve(analysis, function);
        if (result == null || involved == null) {
            result = examine(function, symbol);
            memo.set(result);
            involved = result.calls().resolve(analysis, function);
        }
        if (result.faults().isEmpty()
                || involved == null
                || involved.values().stream().anyMatch(TopLevel::hasErrors)) {
            return;
        }
        Locator locator = new Locator(involved, () -> launches.wider(symbol.name()));
        for (Fault fault : result.faults()) {
            Diagnostic diagnostic = fault.locate(locator);
            if (diagnostic != null && !Silence.covers(diagnostic)) {
                found.putIfAbsent(new Spot(diagnostic.code(), diagnostic.span()), diagnostic);
            }
        }
    }

    private Result examine(TopLevel function, Symbol symbol) {
        Trace trace = Tracer.trace(analysis, function);
        Calls calls = trace == null ? new Calls() : trace.calls();
        Subject subject = new Subject(analysis, function, symbol, calls, trace);
        for (Rule rule : conditions.rules()) {
            rule.check.accept(subject);
        }
        return new Result(calls, subject.faults());
    }
}
