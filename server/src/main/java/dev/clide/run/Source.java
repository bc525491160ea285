package dev.clide.run;

import dev.clide.check.Merged;
import dev.clide.driver.Build;
import dev.clide.driver.Program;
import dev.clide.preprocess.TokenKind;
import dev.clide.project.Rules;
import dev.clide.run.planning.Signature;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.type.Type;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source file as the front end read it for one run. */
public record Source(
        Analysis analysis, Rules rules, @Nullable String configuration, FileView files) {
    public List<Signature> kernels() {
        return kernels(analysis);
    }

    static List<Signature> kernels(Analysis analysis) {
        List<Signature> kernels = new ArrayList<>();
        for (TopLevel definition : analysis.kernels()) {
            Symbol kernel = definition.function();
            if (kernel != null) {
                long[] required = kernel.requiredWorkGroupSize();
                kernels.add(new Signature(
                        kernel.name(),
                        analysis.location(kernel),
                        parameters(analysis, kernel),
                        required == null
                                ? List.of()
                                : Arrays.stream(required).boxed().toList()));
            }
        }
        return kernels;
    }

    private static List<Signature.Parameter> parameters(Analysis analysis, Symbol kernel) {
        List<Signature.Parameter> parameters = new ArrayList<>();
        for (Symbol each : kernel.parameters()) {
            parameters.add(new Signature.Parameter(
                    each.name(),
                    each.type(),
                    analysis.location(each),
                    each.type().plain() instanceof Type.Image
                            ? PixelUses.of(analysis, kernel, parameters.size())
                            : Set.of()));
        }
        return parameters;
    }

    Program program() throws Failure {
        return Program.of(analysis.preprocessed(), analysis.settings(), files);
    }

    @Nullable
    TopLevel definition(String function) {
        Symbol symbol = analysis.global(function);
        return symbol == null || symbol.kind() != Symbol.Kind.FUNCTION ? null : analysis.definitionOf(symbol);
    }

    /** Whether a kernel, or a function that it may call, names {@code printf}. */
    boolean prints(String kernel) {
        return reachedFrom(kernel).stream()
                .flatMap(function -> function.tokens().stream())
                .anyMatch(token ->
                        token.kind() == TokenKind.IDENTIFIER && token.text().equals("printf"));
    }

    /** The definitions of a kernel and of the functions that it may call. */
    public List<TopLevel> reachedFrom(String kernel) {
        List<TopLevel> reached = new ArrayList<>();
        Set<String> named = new HashSet<>(List.of(kernel));
        Deque<String> pending = new ArrayDeque<>(named);
        for (String name = pending.poll(); name != null; name = pending.poll()) {
            TopLevel definition = definition(name);
            if (definition != null) {
                reached.add(definition);
                definition.tokens().stream()
                        .filter(token -> token.kind() == TokenKind.IDENTIFIER && named.add(token.text()))
                        .forEach(token -> pending.add(token.text()));
            }
        }
        return reached;
    }

    List<Diagnostic> errors() {
        return analysis.allDiagnostics().stream().filter(Diagnostic::isError).toList();
    }

    /** The driver is the judge: of a source that it builds, only its own warnings are shown. */
    List<Merged> findings(Build build) {
        return Merged.of(
                build.status() == Build.Status.PASSED ? List.of() : errors(),
                Merged.underRules(build.diagnostics(), rules));
    }
}
