package dev.clide.language.semantics;

import dev.clide.language.preprocess.Macro;
import dev.clide.language.semantics.builtin.Builtin;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.builtin.Dialect;
import dev.clide.language.semantics.symbol.SemanticInfo;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.TokenDiagnostic;
import dev.clide.language.syntax.ast.Word;
import dev.clide.language.syntax.terminal.Keywords;
import dev.clide.source.Diagnostic;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Fix;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import dev.clide.source.SpellingSuggestions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Words the diagnostic for a name that nothing declares, once for each name in a translation unit. */
final class UnknownNameReporter {
    /** Each guess reads every name in sight, so a file that lacks hundreds gets guesses for the first few. */
    private static final int MOST_GUESSES = 20;

    /** Built-in functions and limits that compilers of GCC's line have beside the language's. */
    private static final Pattern COMPILERS_OWN =
            Pattern.compile("__(builtin|sync|atomic|c11_atomic|opencl_atomic|ATOMIC|OPENCL_MEMORY_SCOPE)_.*"
                    + "|__(FLT|DBL|U?INT|LONG|SHRT|S?CHAR|SIZE|VERSION|clang_version)\\w*__");

    private final Analysis analysis;
    private final DeclarationList declarationList;
    private final Dialect dialect;
    private final Set<String> seen = new HashSet<>();

    UnknownNameReporter(Analysis analysis, DeclarationList declarationList) {
        this.analysis = analysis;
        this.declarationList = declarationList;
        dialect = declarationList.dialect;
    }

    @Nullable
    Diagnostic explain(TopLevelDeclaration declaration, SemanticInfo.UnknownName unknown) {
        Word name = unknown.name();
        if (analysis.preprocessed().missingInclude() || !seen.add(name.text())) {
            return null;
        }
        Diagnostic gated = explainUnavailable(declaration, name);
        if (gated != null) {
            return gated;
        }
        boolean isType = unknown.role() == SemanticInfo.Role.TYPE;
        DiagnosticCode fault = isType ? DiagnosticCode.UNKNOWN_TYPE : DiagnosticCode.UNDECLARED_NAME;
        String quoted = name.quoted();
        Symbol later = analysis.global(name.text());
        if (later != null && !TypeRules.isUnknown(later.type)) {
            return TokenDiagnostic.of(fault, name, quoted + " is used before it is declared")
                    .locate(declaration.tokens())
                    .withNote(analysis.location(later), "it is declared here")
                    .withMissingName(name.text(), false);
        }
        Symbol tag = isType ? declarationList.scope.findTag(name.text(), declaration.ordinal()) : null;
        if (tag != null) {
            String meant = tag.type.display();
            return TokenDiagnostic.of(fault, name, quoted + " is a tag, not a typedef: write `" + meant + "`")
                    .withReplacementFix(name.at(), meant)
                    .locate(declaration.tokens())
                    .withMissingName(name.text(), false);
        }
        CudaSpelling cuda = CudaSpelling.at(declaration.tokens(), name.at(), dialect.builtins);
        if (cuda != null) {
            return cuda.explain(name, declaration.tokens());
        }
        String meant = seen.size() <= MOST_GUESSES ? suggestSpelling(declaration, unknown) : null;
        if (COMPILERS_OWN.matcher(name.text()).matches() || (meant == null && mayBeCompilersOwn(unknown))) {
            return null;
        }
        String message = (isType ? "unknown type " + quoted : quoted + " is not declared")
                + (meant == null ? "" : "; did you mean `" + meant + "`?");
        boolean hostMayDefine = looksLikeMacro(name.text()) || (isType && meant == null);
        if (hostMayDefine) {
            message += "\nthe host may define " + quoted + ": add it to `define` in clide.toml";
        }
        TokenDiagnostic finding = TokenDiagnostic.of(fault, name, message);
        return (meant == null ? finding : finding.withReplacementFix(name.at(), meant))
                .locate(declaration.tokens())
                .withMissingName(name.text(), hostMayDefine);
    }

    private boolean mayBeCompilersOwn(SemanticInfo.UnknownName unknown) {
        return Builtins.isVendorName(unknown.name().text())
                && (dialect.target.device() != null || unknown.role() == SemanticInfo.Role.FUNCTION);
    }

    private static boolean looksLikeMacro(String name) {
        return name.equals(name.toUpperCase(Locale.ROOT));
    }

    /** For a name that the language has, but not this version or device. */
    private @Nullable Diagnostic explainUnavailable(TopLevelDeclaration declaration, Word name) {
        String missing = missingRequirement(name.text());
        if (missing == null) {
            return null;
        }
        Diagnostic diagnostic = TokenDiagnostic.of(DiagnosticCode.UNAVAILABLE, name, name.quoted() + " " + missing)
                .locate(declaration.tokens());
        if (!name.text().equals("half") || !dialect.hasHalf) {
            return diagnostic;
        }
        SourceFile file = diagnostic.span().file();
        int line = file.lineStart(declaration.span().line());
        Span start = file.span(line, line);
        return declaration.span().file().isSameFile(file)
                ? diagnostic.withFix(
                        Fix.replace("Enable cl_khr_fp16", start, "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"))
                : diagnostic;
    }

    private @Nullable String missingRequirement(String name) {
        if (name.equals("half")) {
            return dialect.hasHalf
                    ? "values need `#pragma OPENCL EXTENSION cl_khr_fp16 : enable`"
                    : "values need cl_khr_fp16, which " + dialect.deviceName()
                            + " lacks\nkeep them in memory, and use `vload_half` and `vstore_half`";
        }
        if (name.equals("double")) {
            return "needs cl_khr_fp64, which " + dialect.deviceName() + " lacks";
        }
        Builtins builtins = dialect.builtins;
        for (Builtin builtin : Arrays.asList(
                builtins.function(name), builtins.type(name), builtins.constant(name), builtins.macro(name))) {
            if (builtin != null && builtin.missingRequirement() != null) {
                return "needs " + builtin.missingRequirement();
            }
        }
        return null;
    }

    private @Nullable String suggestSpelling(TopLevelDeclaration declaration, SemanticInfo.UnknownName unknown) {
        SemanticInfo.Role role = unknown.role();
        List<String> candidates = new ArrayList<>();
        addNames(declaration.localsAfter(unknown.name().at()), role, candidates);
        addNames(declarationList.scope.visibleFrom(declaration.ordinal()), role, candidates);
        Builtins builtins = dialect.builtins;
        switch (role) {
            case FUNCTION -> candidates.addAll(Builtins.allFunctionNames());
            case VALUE -> candidates.addAll(builtins.constantNames());
            case TYPE -> {
                candidates.addAll(Keywords.TYPES);
                candidates.addAll(builtins.typeNames());
            }
        }
        if (role != SemanticInfo.Role.TYPE) {
            candidates.addAll(builtins.predefinedMacros().keySet());
        }
        for (Macro macro : analysis.preprocessed().definitions()) {
            candidates.add(macro.name());
        }
        analysis.settings().defines().forEach(define -> candidates.add(define.identifier()));
        String name = unknown.name().text();
        String meant = SpellingSuggestions.closest(name, candidates);
        // `TAPS` is a macro that is missing, not a slip for the variable `tap`.
        boolean otherKind =
                meant != null && looksLikeMacro(name) && !looksLikeMacro(meant) && !meant.equalsIgnoreCase(name);
        return otherKind ? null : meant;
    }

    private static void addNames(List<Symbol> symbols, SemanticInfo.Role role, List<String> names) {
        for (Symbol symbol : symbols) {
            SemanticInfo.Role fits =
                    switch (symbol.kind()) {
                        case FUNCTION -> SemanticInfo.Role.FUNCTION;
                        case TYPEDEF, TAG -> SemanticInfo.Role.TYPE;
                        default -> SemanticInfo.Role.VALUE;
                    };
            if (fits == role && symbol.kind() != Symbol.Kind.TAG) {
                names.add(symbol.name());
            }
        }
    }
}
