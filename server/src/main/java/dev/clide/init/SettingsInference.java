package dev.clide.init;

import static dev.clide.init.FileRequirements.Evidence.Kind.COMPUTED;
import static dev.clide.init.FileRequirements.Evidence.Kind.PASSED;
import static dev.clide.init.FileRequirements.Evidence.Kind.USED;
import static dev.clide.init.MacroGuesses.TYPES;
import static dev.clide.init.MacroGuesses.number;

import dev.clide.init.FileRequirements.Evidence;
import dev.clide.language.embedded.KernelSource;
import dev.clide.language.preprocess.Include;
import dev.clide.language.preprocess.Macro;
import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.preprocess.UndefinedName;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.builtin.Target;
import dev.clide.lint.Linter;
import dev.clide.project.BuildSettings;
import dev.clide.project.Define;
import dev.clide.project.LanguageVersion;
import dev.clide.project.RuleLevels;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.FileView;
import dev.clide.source.Severity;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fits settings to one file: it analyses the file, tries the remedy that an error suggests, and keeps it if it helps.
 */
final class SettingsInference {
    private static final int MOST_TRIALS = 60;
    private static final int MOST_TRIALS_FOR_RULES = 8;
    private static final Pattern GLOBAL_VARIABLE = Pattern.compile("\\s*((static|volatile)\\s+)*(__)?global\\b");

    private record Candidate(BuildSettings settings, List<Analysis> analyses, List<Diagnostic> errors) {
        List<PreprocessedUnit> units() {
            return analyses.stream().map(Analysis::preprocessed).toList();
        }

        long warnings() {
            return analyses.stream()
                    .flatMap(each -> Linter.check(each, RuleLevels.NONE, Linter.LaunchLookup.UNKNOWN).stream())
                    .filter(found -> found.severity() == Severity.WARNING)
                    .count();
        }

        /** A missing header hides any number of errors. An {@code #error} is better than another: it names its remedy. */
        boolean isBetterThan(Candidate other) {
            if (lacksHeader() != other.lacksHeader()) {
                return other.lacksHeader();
            }
            return errors.size() == other.errors.size()
                    ? errorDirectives() > other.errorDirectives()
                    : errors.size() < other.errors.size();
        }

        private long errorDirectives() {
            return errors.stream()
                    .filter(error -> error.code() == DiagnosticCode.ERROR_DIRECTIVE)
                    .count();
        }

        private boolean lacksHeader() {
            return units().stream().anyMatch(PreprocessedUnit::missingInclude);
        }
    }

    private final SourceFile file;
    private final DefinitionIndex definitions;
    private final HostBuildOptions host;
    private final FileView view;
    private final Map<String, Evidence> evidence = new TreeMap<>();
    private final Set<String> tried = new HashSet<>();
    private @Nullable Analysis latest;
    private int trials;
    private Candidate best;

    private SettingsInference(
            SourceFile file, BuildSettings start, DefinitionIndex definitions, HostBuildOptions host, FileView view) {
        this.file = file;
        this.definitions = definitions;
        this.host = host;
        this.view = view;
        best = analyse(start);
    }

    static FileRequirements of(
            SourceFile file, BuildSettings start, DefinitionIndex definitions, HostBuildOptions host, FileView view) {
        SettingsInference inference = new SettingsInference(file, start, definitions, host, view);
        boolean improved = true;
        while (improved && inference.trials < MOST_TRIALS) {
            improved = inference.addIncludeFolders()
                    || inference.resolveMissingName()
                    || inference.raiseVersion()
                    || inference.defineTestedMacro()
                    || inference.retryGuessedType()
                    || inference.satisfyErrorDirective();
        }
        return inference.requirements(inference.reduceWarnings());
    }

    private Candidate analyse(BuildSettings settings) {
        trials++;
        List<Analysis> analyses = new ArrayList<>();
        List<Diagnostic> errors = new ArrayList<>();
        for (KernelSource program : KernelSource.in(file, settings)) {
            latest = Analysis.of(program.source(), settings, Target.generic(settings), view, latest);
            analyses.add(latest);
            program.filterDiagnostics(latest.allDiagnostics()).stream()
                    .filter(Diagnostic::isError)
                    .forEach(errors::add);
        }
        return new Candidate(settings, analyses, errors);
    }

    private boolean keepIfBetter(BuildSettings settings) {
        Candidate trial = analyse(settings);
        boolean better = trial.isBetterThan(best);
        best = better ? trial : best;
        return better;
    }

    /** A header that is found is always right, though it brings to light the errors that its absence hid. */
    private boolean addIncludeFolders() {
        List<Path> folders = new ArrayList<>();
        for (PreprocessedUnit unit : best.units()) {
            for (Include include : unit.includes()) {
                Path folder =
                        include.target() == null ? definitions.includeFolderFor(include.name(), file.path()) : null;
                if (folder != null && tried.add("-I" + folder)) {
                    folders.add(folder);
                }
            }
        }
        if (!folders.isEmpty()) {
            best = analyse(
                    best.settings().overriddenBy(new BuildSettings(null, folders, List.of(), List.of(), List.of())));
        }
        return !folders.isEmpty();
    }

    private boolean resolveMissingName() {
        for (Diagnostic error : best.errors()) {
            String name = missingName(error);
            if (name == null || trials >= MOST_TRIALS) {
                continue;
            }
            Path definer = host.macro(name) == null ? definitions.fileDefining(name, file.path()) : null;
            if ((definer != null && addPrelude(definer, name, error)) || (tried.add(name) && define(name, error))) {
                return true;
            }
        }
        return false;
    }

    private static @Nullable String missingName(Diagnostic error) {
        return error.detail() instanceof Diagnostic.MissingName missing ? missing.name() : null;
    }

    /** It goes just before the prelude that needs it, or else last. */
    private boolean addPrelude(Path definer, String name, Diagnostic error) {
        Path user = error.span().file().path();
        if (definer.equals(user) || !tried.add(definer + " " + user)) {
            return false;
        }
        BuildSettings now = best.settings();
        List<Path> preludes = new ArrayList<>(now.preludes());
        preludes.remove(definer);
        preludes.add(preludes.contains(user) ? preludes.indexOf(user) : preludes.size(), definer);
        Candidate trial = analyse(new BuildSettings(now.std(), now.includes(), now.defines(), preludes, now.options())
                .withTrusted(now.trusted()));
        // The prelude may well lack names of its own, which are mended next.
        boolean helps = trial.errors().stream().noneMatch(each -> name.equals(missingName(each)))
                && otherErrors(trial) <= otherErrors(best);
        best = helps ? trial : best;
        return helps;
    }

    private static long otherErrors(Candidate trial) {
        return trial.errors().stream()
                .filter(error -> missingName(error) == null)
                .count();
    }

    private boolean define(String name, Diagnostic error) {
        HostBuildOptions.MacroOption passed = host.macro(name);
        if (passed != null && passed.value() != null) {
            best = analyse(with(name, passed.value()));
            evidence.put(name, new Evidence(PASSED, passed.place()));
            return true;
        }
        // Defining a misspelt name would hide the mistake.
        boolean expected = error.detail() instanceof Diagnostic.MissingName missing
                && missing.hostMayDefine()
                && (error.fixes().isEmpty() || hasSibling(name, error));
        if (passed == null && !expected) {
            return false;
        }
        return guess(name, MacroGuesses.of(name, error.code(), code()), error.span());
    }

    private List<Token> code() {
        return best.units().stream()
                .flatMap(unit -> Stream.concat(unit.preambleTokens().stream(), unit.tokens().stream()))
                .toList();
    }

    /** Whether what it seems to misspell is only another of the host's macros. */
    private boolean hasSibling(String name, Diagnostic error) {
        return error.fixes().stream()
                .flatMap(fix -> fix.edits().stream())
                .anyMatch(edit -> evidence.containsKey(edit.text()) && MacroGuesses.areSiblings(name, edit.text()));
    }

    private boolean guess(String name, List<String> values, Span use) {
        for (String value : values) {
            if (keepIfBetter(with(name, value))) {
                HostBuildOptions.MacroOption passed = host.macro(name);
                Evidence.Kind kind = passed == null ? USED : value.equals(passed.value()) ? PASSED : COMPUTED;
                evidence.put(name, new Evidence(kind, passed == null ? use : passed.place()));
                return true;
            }
        }
        return false;
    }

    private boolean raiseVersion() {
        BuildSettings before = best.settings();
        if (best.errors().isEmpty() || before.std() != null) {
            return false;
        }
        for (LanguageVersion version : List.of(LanguageVersion.CL2_0, LanguageVersion.CL3_0)) {
            if (tried.add(version.spelling())) {
                Candidate trial = analyse(
                        before.overriddenBy(new BuildSettings(version, List.of(), List.of(), List.of(), List.of())));
                best = trial.isBetterThan(best) && signsOfVersion(trial) < signsOfVersion(best) ? trial : best;
            }
        }
        return best.settings().std() != null;
    }

    /** A pointer that lacks its address space is a common mistake, which a later version would only hide. */
    private static long signsOfVersion(Candidate trial) {
        return trial.errors().stream()
                .filter(error -> error.code() != DiagnosticCode.ADDRESS_SPACE
                        || GLOBAL_VARIABLE
                                .matcher(error.span()
                                        .file()
                                        .lineText(error.span().line()))
                                .lookingAt())
                .count();
    }

    /** As for {@code #ifndef N} followed by {@code #error}, or a type that only some branch defines. */
    private boolean defineTestedMacro() {
        for (Map.Entry<String, Span> test : testedMacros().entrySet()) {
            String name = test.getKey();
            HostBuildOptions.MacroOption passed = host.macro(name);
            String value = passed == null || passed.value() == null ? number(name) : passed.value();
            if (!best.errors().isEmpty()
                    && trials < MOST_TRIALS
                    && tried.add("#if " + name)
                    && guess(name, List.of(value), test.getValue())) {
                return true;
            }
        }
        return false;
    }

    /** That a guessed type is wrong may show only once the other names are known. */
    private boolean retryGuessedType() {
        boolean improved = false;
        for (Define define : best.settings().defines()) {
            boolean guessed = isGuessed(define.name()) && TYPES.contains(define.value());
            for (String type : guessed && tried.add("type " + define.name()) ? TYPES : List.<String>of()) {
                improved |= !best.errors().isEmpty() && keepIfBetter(with(define.name(), type));
            }
        }
        return improved;
    }

    /** Code often refuses, with {@code #error}, all but a few values of the macros that it tests. */
    private boolean satisfyErrorDirective() {
        for (Diagnostic error : best.errors()) {
            if (error.code() != DiagnosticCode.ERROR_DIRECTIVE || !tried.add("#error " + error.span())) {
                continue;
            }
            ErrorGuard guard = ErrorGuard.of(error.span());
            Set<String> undefined = testedMacros().keySet();
            List<String> names = guard.names().stream()
                    .filter(name -> isGuessed(name) || undefined.contains(name))
                    .toList();
            for (String name : names) {
                if (trials < MOST_TRIALS && guess(name, guard.values(), error.span())) {
                    return true;
                }
            }
            if (names.size() > 1 && guessAll(names, guard.values(), error.span())) {
                return true;
            }
        }
        return false;
    }

    /** Sizes are often held to the same value, or to 1. */
    private boolean guessAll(List<String> names, List<String> values, Span use) {
        for (String value :
                Stream.concat(values.stream(), Stream.of("1")).distinct().toList()) {
            BuildSettings changed = best.settings();
            for (String name : names) {
                changed = changed.overriddenBy(defining(name, value));
            }
            if (keepIfBetter(changed)) {
                names.forEach(name -> evidence.putIfAbsent(name, new Evidence(USED, use)));
                return true;
            }
        }
        return false;
    }

    /**
     * A guess can cause a race or an overrun that the host's value does not, so other numbers are tried.
     *
     * @return whether warnings remain beside guessed numbers
     */
    private boolean reduceWarnings() {
        List<Define> numbers = best.settings().defines().stream()
                .filter(define -> isGuessed(define.name()) && define.value().matches("\\d+"))
                .toList();
        long warnings = numbers.isEmpty() ? 0 : best.warnings();
        int lastTrial = trials + MOST_TRIALS_FOR_RULES;
        for (String value : MacroGuesses.LARGER_NUMBERS) {
            for (Define number : numbers) {
                if (warnings > 0 && trials < lastTrial && !number.value().equals(value)) {
                    Candidate trial = analyse(with(number.name(), value));
                    long left = best.isBetterThan(trial) ? warnings : trial.warnings();
                    best = left < warnings ? trial : best;
                    warnings = Math.min(warnings, left);
                }
            }
        }
        return warnings > 0;
    }

    private boolean isGuessed(String name) {
        return evidence.containsKey(name) && evidence.get(name).kind() != PASSED;
    }

    private BuildSettings with(String name, String value) {
        return best.settings().overriddenBy(defining(name, value));
    }

    private static BuildSettings defining(String name, String value) {
        return new BuildSettings(null, List.of(), List.of(new Define(name, value)), List.of(), List.of());
    }

    /** Include guards, macros with a default, and what compilers define are not the host's to set. */
    private Map<String, Span> testedMacros() {
        Map<String, Span> tests = new LinkedHashMap<>();
        for (PreprocessedUnit unit : best.units()) {
            for (UndefinedName test : unit.undefinedTests()) {
                if (!test.name().matches("_.*|cl_.*|CL_.*|FP_FAST.*")) {
                    tests.putIfAbsent(test.name(), test.span());
                }
            }
            unit.definitions().forEach(macro -> tests.remove(macro.name()));
        }
        return tests;
    }

    private FileRequirements requirements(boolean hasDoubtfulWarnings) {
        Map<String, Span> wanted = new TreeMap<>();
        for (Diagnostic error : best.errors()) {
            if (error.detail() instanceof Diagnostic.MissingName missing
                    && (missing.hostMayDefine() || isUnexplained(error))) {
                wanted.putIfAbsent(missing.name(), error.span());
            }
        }
        Set<String> names = new HashSet<>();
        Set<Path> reads = new HashSet<>();
        for (PreprocessedUnit unit : best.units()) {
            unit.files().forEach(read -> reads.add(read.path()));
            unit.preambleTokens().stream().map(Token::text).forEach(names::add);
            unit.tokens().stream().map(Token::text).forEach(names::add);
            unit.definitions().stream().map(Macro::name).forEach(names::add);
            names.addAll(unit.testedWhileUndefined());
        }
        reads.remove(file.path());
        int errors = best.errors().size();
        return new FileRequirements(
                file.path(),
                best.settings(),
                evidence,
                wanted,
                testedMacros(),
                names,
                reads,
                errors,
                hasDoubtfulWarnings);
    }

    /** A value in lower case may be the host's too. It is only listed, since it is as likely to be a mistake. */
    private static boolean isUnexplained(Diagnostic error) {
        Span use = error.span();
        boolean isCalled = use.file().text().startsWith("(", use.end());
        return !isCalled && error.fixes().isEmpty() && error.notes().isEmpty();
    }
}
