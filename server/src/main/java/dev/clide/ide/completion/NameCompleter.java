package dev.clide.ide.completion;

import dev.clide.ide.completion.Suggestion.Kind;
import dev.clide.ide.cursor.BracketStack;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.CursorScope;
import dev.clide.ide.cursor.ResolvedName;
import dev.clide.ide.describe.NameDescriber;
import dev.clide.ide.describe.SignatureLabel;
import dev.clide.language.preprocess.Macro;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.BuiltinConstant;
import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.builtin.BuiltinMacro;
import dev.clide.language.semantics.builtin.GenericSignature;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Offers variables, functions, types and macros, from the innermost scope outwards. */
final class NameCompleter {
    private static final int MAX_DETAIL = 40;

    private final Cursor cursor;
    private final CursorScope scope;
    private final CompletionSite site;
    private final ExpectedType expected;
    private final SuggestionRanker ranking;
    private final Set<String> used;

    NameCompleter(Cursor cursor, CompletionSite site, ExpectedType expected, SuggestionRanker ranking) {
        this.cursor = cursor;
        this.scope = cursor.scope();
        this.site = site;
        this.expected = expected;
        this.ranking = ranking;
        used = cursor.cursorTokens().words();
    }

    void offer(NameIndexCache indexes) {
        TopLevelDeclaration definition = cursor.function();
        Symbol function = definition == null ? null : definition.function();
        if (function != null) {
            // OpenCL C has no recursion.
            ranking.exclude(function.name());
        }
        int distance = 0;
        for (ResolvedName local : scope.locals()) {
            boolean uninitialized = distance == 0 && isInInitializerOf(local.name());
            offer(local, uninitialized ? BaseScore.RARE : BaseScore.LOCAL - Math.min(8, distance / 3));
            distance++;
        }
        for (String name : expected.expectedConstants()) {
            offer(scope.resolve(name), BaseScore.MEANT);
        }
        offerExpected();
        offerThisFile();
        for (NameIndex index : List.of(
                indexes.preambleIndex(scope), indexes.of(scope.analysis().builtins()))) {
            // Some will turn out to be hidden, or missing from the device.
            for (NameIndex.Entry entry :
                    index.best(ranking.prefix(), site.roles, SuggestionRanker.LIMIT + SuggestionRanker.LIMIT / 2)) {
                String name = entry.name();
                // Few conditions are about the built-in constants that code uses most.
                int usual = site == CompletionSite.CONDITION && entry.role() == NameRole.PREDEFINED
                        ? BaseScore.RARE
                        : entry.baseScore();
                ranking.offer(name, baseScore(name, entry.role(), usual), () -> suggest(scope.resolve(name)));
            }
        }
        for (String name : used) {
            if (ranking.accepts(name)) {
                offer(scope.resolve(name), BaseScore.HEADER);
            }
        }
    }

    /** Whether the cursor is in the initialiser of a variable of this name. */
    private boolean isInInitializerOf(String name) {
        BracketStack brackets = cursor.brackets();
        for (int at = cursor.tokens().size() - 1; at > 0 && !";{}".contains(brackets.text(at)); at--) {
            if (brackets.text(at).equals("=") && brackets.text(at - 1).equals(name)) {
                int before = at - 2;
                while (brackets.text(before).equals("*")) {
                    before--;
                }
                return brackets.text(before).matches("(?!else$|do$)\\w+");
            }
        }
        return false;
    }

    /** The indexes know no types, so the few names from there that a place calls for are sought out. */
    private void offerExpected() {
        for (String name : ranking.prefix().isEmpty() ? List.<String>of() : expected.conversionFunctions()) {
            offer(scope.resolve(name), BaseScore.THIS_FILE + BaseScore.RIGHT_TYPE);
        }
        if (expected.types().stream().anyMatch(type -> type.canonical() instanceof Type.Opaque)) {
            for (Symbol symbol : scope.analysis().visibleAt(scope.file().path(), scope.offset())) {
                if (symbol.kind() == Symbol.Kind.VARIABLE && expected.accepts(symbol.type())) {
                    offer(new ResolvedName.Declared(symbol), BaseScore.LOCAL);
                }
            }
        }
        if (site == CompletionSite.CONDITION) {
            for (String name : List.of("cl_khr_fp64", "cl_khr_fp16", "__OPENCL_C_VERSION__", "__IMAGE_SUPPORT__")) {
                offer(scope.resolve(name), BaseScore.THIS_FILE - 1);
            }
        }
    }

    private void offerThisFile() {
        for (Macro macro : scope.macros().changes().values()) {
            if (macro != null) {
                offer(new ResolvedName.Defined(macro), BaseScore.THIS_FILE);
            }
        }
        Analysis analysis = scope.analysis();
        if (!analysis.preprocessed().isAfterPreamble(scope.file(), scope.offset())) {
            return;
        }
        for (TopLevelDeclaration declaration : analysis.mainDeclarations()) {
            if (declaration.span().start() >= scope.offset()) {
                break;
            }
            for (Symbol symbol : declaration.symbols()) {
                if (symbol.kind() != Symbol.Kind.TAG) {
                    offer(new ResolvedName.Declared(symbol), symbol.isKernel() ? BaseScore.RARE : BaseScore.THIS_FILE);
                }
            }
        }
    }

    private void offer(@Nullable ResolvedName meaning, int baseScore) {
        if (meaning == null || !site.roles.contains(NameRole.of(meaning)) || !ranking.accepts(meaning.name())) {
            return;
        }
        Type type = CursorScope.valueType(meaning);
        Type value = type.canonical() instanceof Type.Function function ? function.result() : type;
        int bonus = (expected.accepts(value) ? BaseScore.RIGHT_TYPE : 0)
                + (expected.matchesParameterName(meaning.name()) ? BaseScore.RIGHT_NAME : 0);
        int score = baseScore(meaning.name(), NameRole.of(meaning), baseScore) + bonus;
        ranking.offerInOrder(meaning.name(), score, 0, () -> suggest(meaning));
    }

    private int baseScore(String name, NameRole role, int usual) {
        boolean typeLeads = role == NameRole.TYPE
                && (site == CompletionSite.TYPE
                        || site == CompletionSite.LOOP_START
                        || site == CompletionSite.STATEMENT);
        return usual + (used.contains(name) ? BaseScore.USED_NEARBY : 0) + (typeLeads ? 4 : 0);
    }

    private @Nullable Suggestion suggest(@Nullable ResolvedName meaning) {
        if (meaning instanceof ResolvedName.Declared declared) {
            Symbol symbol = declared.symbol();
            Type type = symbol.type();
            if (symbol.kind() == Symbol.Kind.TYPEDEF) {
                return plainSuggestion(meaning, Kind.TYPE, type.canonical().display());
            } else if (type.canonical() instanceof Type.Function function) {
                String result = function.result().display();
                return callSuggestion(meaning, Kind.FUNCTION, SignatureLabel.of(symbol, function), result);
            }
            Kind kind = symbol.kind() == Symbol.Kind.ENUMERATOR ? Kind.CONSTANT : Kind.VARIABLE;
            return plainSuggestion(meaning, kind, type.display());
        } else if (meaning instanceof ResolvedName.Defined defined) {
            Macro macro = defined.macro();
            return macro.isFunctionLike()
                    ? callSuggestion(meaning, Kind.MACRO, SignatureLabel.of(macro), "")
                    : plainSuggestion(meaning, Kind.MACRO, abbreviate(macro.body()));
        } else if (meaning instanceof ResolvedName.BuiltIn known) {
            if (known.builtin().missingRequirement() != null) {
                return null;
            } else if (known.builtin() instanceof BuiltinFunction function) {
                GenericSignature form = function.firstForm();
                return callSuggestion(meaning, Kind.FUNCTION, SignatureLabel.of(form), form.result());
            } else if (known.builtin() instanceof BuiltinMacro macro) {
                return plainSuggestion(meaning, Kind.MACRO, abbreviate(macro.replacement()));
            }
            return known.builtin() instanceof BuiltinConstant constant
                    ? plainSuggestion(meaning, Kind.CONSTANT, constant.type().display())
                    : plainSuggestion(meaning, Kind.TYPE, "");
        }
        String type = CursorScope.valueType(meaning).display();
        return meaning == null ? null : plainSuggestion(meaning, Kind.VARIABLE, type);
    }

    private static String abbreviate(String body) {
        return body.length() <= MAX_DETAIL ? body : "";
    }

    private Suggestion plainSuggestion(ResolvedName meaning, Kind kind, String type) {
        Analysis analysis = scope.analysis();
        return Suggestion.described(meaning.name(), kind, type, () -> NameDescriber.of(analysis, meaning));
    }

    private @Nullable Suggestion callSuggestion(
            ResolvedName meaning, Kind kind, SignatureLabel signature, String result) {
        if (result.equals("void") && !expected.types().isEmpty()) {
            return null;
        }
        Analysis analysis = scope.analysis();
        boolean bare = cursor.cursorTokens().nextCharacter() == '('
                || (site == CompletionSite.CONDITION && DirectiveCompleter.wantsBareName(cursor));
        return new Suggestion(
                meaning.name(),
                kind,
                signature.parameterList(),
                result,
                bare ? "" : Suggestion.callTemplate(meaning.name(), signature.names()),
                () -> NameDescriber.of(analysis, meaning));
    }
}
