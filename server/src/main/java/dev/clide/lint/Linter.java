package dev.clide.lint;

import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.lint.flow.BodyIdentity;
import dev.clide.lint.flow.FunctionTracer;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TracedCalls;
import dev.clide.project.RuleLevels;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.DiagnosticLimit;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Runs the rules on every kernel, and on the other functions of a program's own sources. Thread-safe; needs a large stack. */
public final class Linter {
    /** What is known of how kernels are launched. */
    @FunctionalInterface
    public interface LaunchLookup {
        LaunchLookup UNKNOWN = kernel -> null;

        /** Where a kernel is launched on more than one work-item, if anywhere. It is asked only when that matters. */
        @Nullable
        Span parallelLaunch(String kernel);
    }

    /** What a function's findings depend on, besides its own body and its helpers'. */
    private record CacheKey(List<LintRule> rules, int version, Target.@Nullable Device device, List<String> options) {}

    private record Result(TracedCalls calls, List<LintFinding> findings) {}

    private record FindingKey(DiagnosticCode code, Span span) {}

    private final Analysis analysis;
    private final LaunchLookup launches;
    private final CacheKey cacheKey;
    private final Map<FindingKey, Diagnostic> found = new LinkedHashMap<>();
    private final RepeatedFindings repeated = new RepeatedFindings();

    private Linter(Analysis analysis, RuleLevels levels, LaunchLookup launches) {
        this.analysis = analysis;
        this.launches = launches;
        List<LintRule> rules = new ArrayList<>(LintRule.ALL);
        rules.removeIf(rule -> levels.isOff(rule.code()));
        this.cacheKey = new CacheKey(
                rules,
                analysis.target().version(),
                analysis.target().device(),
                analysis.settings().options());
    }

    /** The findings at the project's levels, less those that a comment silences. */
    public static List<Diagnostic> check(Analysis analysis, RuleLevels levels, LaunchLookup launches) {
        return check(analysis, function -> true, levels, launches);
    }

    /** Those in some of the functions. */
    public static List<Diagnostic> check(
            Analysis analysis, Predicate<TopLevelDeclaration> wanted, RuleLevels levels, LaunchLookup launches) {
        Linter lint = new Linter(analysis, levels, launches);
        Set<TopLevelDeclaration> functions = new LinkedHashSet<>(analysis.kernels());
        functions.addAll(analysis.mainDeclarations());
        for (Path prelude : analysis.settings().preludes()) {
            if (analysis.settings().isProgramSource(prelude)) {
                functions.addAll(analysis.declarationsIn(prelude));
            }
        }
        functions.stream().filter(wanted).forEach(lint::check);
        lint.repeated.merged().forEach(lint::add);
        return levels.apply(new DiagnosticLimit().add(lint.found.values()).toList());
    }

    private void check(TopLevelDeclaration function) {
        Symbol symbol = function.function();
        // Half-typed code is not what its author means.
        if (symbol == null || cacheKey.rules().isEmpty() || function.hasErrors()) {
            return;
        }
        AtomicReference<@Nullable Result> memo = function.memo(cacheKey, AtomicReference::new);
        Result result = memo.get();
        Map<BodyIdentity, TopLevelDeclaration> involved =
                result == null ? null : result.calls().resolve(analysis, function);
        if (result == null || involved == null) {
            result = runRules(function, symbol);
            memo.set(result);
            involved = result.calls().resolve(analysis, function);
        }
        if (result.findings().isEmpty()
                || involved == null
                || involved.values().stream().anyMatch(TopLevelDeclaration::hasErrors)) {
            return;
        }
        TokenRangeLocator locator = new TokenRangeLocator(involved, () -> launches.parallelLaunch(symbol.name()));
        for (LintFinding finding : result.findings()) {
            Diagnostic diagnostic = finding.locate(locator);
            if (diagnostic != null && finding.isOncePerFile()) {
                repeated.add(diagnostic);
            } else if (diagnostic != null) {
                add(diagnostic);
            }
        }
    }

    private void add(Diagnostic finding) {
        if (!SuppressionComment.suppresses(finding)) {
            found.putIfAbsent(new FindingKey(finding.code(), finding.span()), finding);
        }
    }

    private Result runRules(TopLevelDeclaration function, Symbol symbol) {
        Trace trace = FunctionTracer.trace(analysis, function);
        TracedCalls calls = trace == null ? new TracedCalls() : trace.calls();
        LintContext context = new LintContext(analysis, function, symbol, calls, trace);
        for (LintRule rule : cacheKey.rules()) {
            rule.check(context);
        }
        return new Result(calls, context.findings());
    }
}
