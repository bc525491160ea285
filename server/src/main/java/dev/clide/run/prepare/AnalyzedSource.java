package dev.clide.run.prepare;

import dev.clide.device.DriverBuild;
import dev.clide.device.driver.Device;
import dev.clide.device.finding.BuildVariant;
import dev.clide.device.finding.Finding;
import dev.clide.device.finding.MergedDiagnostic;
import dev.clide.device.program.DriverProgram;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import dev.clide.project.Program;
import dev.clide.project.RuleLevels;
import dev.clide.run.planning.KernelSignature;
import dev.clide.source.Diagnostic;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source file as the front end read it for one run. */
public record AnalyzedSource(
        Analysis analysis, RuleLevels rules, @Nullable String configuration, FileView files) {
    public List<KernelSignature> kernels() {
        return kernels(analysis);
    }

    public static List<Analysis> analyses(List<AnalyzedSource> sources) {
        return sources.stream().map(AnalyzedSource::analysis).toList();
    }

    public static List<KernelSignature> kernels(Analysis analysis) {
        // Of a kernel that is defined twice, every search by name finds the last.
        Map<String, KernelSignature> kernels = new LinkedHashMap<>();
        for (TopLevelDeclaration definition : analysis.kernels()) {
            Symbol kernel = definition.function();
            if (kernel != null) {
                long[] required = kernel.requiredWorkGroupSize();
                kernels.put(
                        kernel.name(),
                        new KernelSignature(
                                kernel.name(),
                                analysis.location(kernel),
                                parameters(analysis, kernel),
                                required == null
                                        ? List.of()
                                        : Arrays.stream(required).boxed().toList()));
            }
        }
        return List.copyOf(kernels.values());
    }

    private static List<KernelSignature.Parameter> parameters(Analysis analysis, Symbol kernel) {
        List<KernelSignature.Parameter> parameters = new ArrayList<>();
        for (Symbol each : kernel.parameters()) {
            parameters.add(new KernelSignature.Parameter(
                    each.name(),
                    each.type(),
                    analysis.location(each),
                    each.type().canonical() instanceof Type.Image
                            ? ImageAccessFinder.of(analysis, kernel, parameters.size())
                            : Set.of()));
        }
        return parameters;
    }

    public DriverProgram program() throws Failure {
        return DriverProgram.of(analysis.preprocessed(), analysis.settings(), files);
    }

    private @Nullable TopLevelDeclaration definition(String function) {
        Symbol symbol = analysis.global(function);
        return symbol == null || symbol.kind() != Symbol.Kind.FUNCTION ? null : analysis.definitionOf(symbol);
    }

    /** Whether a kernel, or a function that it may call, names {@code printf}. */
    public boolean callsPrintf(String kernel) {
        return reachableFrom(kernel).stream()
                .flatMap(function -> function.tokens().stream())
                .anyMatch(token ->
                        token.kind() == TokenKind.IDENTIFIER && token.text().equals("printf"));
    }

    /** The definitions of a kernel and of the functions that it may call. */
    public List<TopLevelDeclaration> reachableFrom(String kernel) {
        List<TopLevelDeclaration> reached = new ArrayList<>();
        Set<String> named = new HashSet<>(List.of(kernel));
        Deque<String> pending = new ArrayDeque<>(named);
        for (String name = pending.poll(); name != null; name = pending.poll()) {
            TopLevelDeclaration definition = definition(name);
            if (definition != null) {
                reached.add(definition);
                definition.tokens().stream()
                        .filter(token -> token.kind() == TokenKind.IDENTIFIER && named.add(token.text()))
                        .forEach(token -> pending.add(token.text()));
            }
        }
        return reached;
    }

    public List<Diagnostic> errors() {
        return analysis.allDiagnostics().stream().filter(Diagnostic::isError).toList();
    }

    /** The driver is the judge: of a source that it builds, only its own warnings are shown. */
    public List<Finding> findings(Device device, DriverBuild build) {
        List<Diagnostic> own = build.status() == DriverBuild.Status.PASSED ? List.of() : errors();
        return MergedDiagnostic.of(own, MergedDiagnostic.applyRules(build.diagnostics(), rules)).stream()
                .map(merged -> Finding.of(merged, List.of(variantOn(device))))
                .toList();
    }

    public BuildVariant variantOn(Device device) {
        Program program = analysis.settings().program();
        return new BuildVariant(device, configuration, program == null ? null : program.name());
    }
}
