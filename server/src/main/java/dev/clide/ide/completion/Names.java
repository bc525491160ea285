package dev.clide.ide.completion;

import dev.clide.ide.completion.Suggestion.Kind;
import dev.clide.ide.cursor.Brackets;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.Meaning;
import dev.clide.ide.cursor.Scope;
import dev.clide.ide.describe.Descriptions;
import dev.clide.ide.describe.Signature;
import dev.clide.preprocess.Macro;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.builtin.BuiltinConstant;
import dev.clide.semantics.builtin.BuiltinFunction;
import dev.clide.semantics.builtin.BuiltinMacro;
import dev.clide.semantics.type.Type;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Offers variables, functions, types and macros, from the innermost scope outwards. */
final class Names {
    private static final int MAX_DETAIL = 40;

    private final Cursor cursor;
    private final Scope scope;
    private final Site site;
    private final Expectation expected;
    private final Ranking ranking;
    private final Set<String> used;

    Names(Cursor cursor, Site site, Expectation expected, Ranking ranking) {
        this.cursor = cursor;
        this.scope = cursor.scope();
        this.site = site;
        this.expected = expected;
        this.ranking = ranking;
        used = cursor.nearby().words();
    }

    void offer(Indexes indexes) {
        TopLevel definition = cursor.function();
        Symbol function = definition == null ? null : definition.function();
        if (function != null) {
            // OpenCL C has no recursion.
            ranking.withhold(function.name());
        }
        int distance = 0;
        for (Meaning local : scope.locals()) {
            boolean unborn = distance == 0 && initialises(local.name());
            offer(local, unborn ? Standing.RARE : Standing.LOCAL - Math.min(8, distance / 3));
            distance++;
        }
        for (String name : expected.meant()) {
            offer(scope.resolve(name), Standing.MEANT);
        }
        offerWhatSuits();
        offerThisFile();
        for (NameIndex index :
                List.of(indexes.before(scope), indexes.of(scope.analysis().builtins()))) {
            // Some will turn out to be hidden, or missing from the device.
            for (NameIndex.Entry entry : index.best(ranking.typed(), site.roles, Ranking.LIMIT + Ranking.LIMIT / 2)) {
                String name = entry.name();
                // Few conditions are about the built-in constants that code uses most.
                int usual =
                        site == Site.CONDITION && entry.role() == Role.PREDEFINED ? Standing.RARE : entry.standing();
                ranking.offer(name, standing(name, entry.role(), usual), () -> suggest(scope.resolve(name)));
            }
        }
        for (String name : used) {
            if (ranking.wants(name)) {
                offer(scope.resolve(name), Standing.HEADER);
            }
        }
    }

    /** Whether the cursor is in the initialiser of a variable of this name. */
    private boolean initialises(String name) {
        Brackets brackets = cursor.brackets();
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
    private void offerWhatSuits() {
        for (String name : ranking.typed().isEmpty() ? List.<String>of() : expected.makers()) {
            offer(scope.resolve(name), Standing.THIS_FILE + Standing.RIGHT_TYPE);
        }
        if (expected.types().stream().anyMatch(type -> type.plain() instanceof Type.Opaque)) {
            for (Symbol symbol : scope.analysis().visibleAt(scope.file().path(), scope.offset())) {
                if (symbol.kind() == Symbol.Kind.VARIABLE && expected.suits(symbol.type())) {
                    offer(new Meaning.Declared(symbol), Standing.LOCAL);
                }
            }
        }
        if (site == Site.CONDITION) {
            for (String name : List.of("cl_khr_fp64", "cl_khr_fp16", "__OPENCL_C_VERSION__", "__IMAGE_SUPPORT__")) {
                offer(scope.resolve(name), Standing.THIS_FILE - 1);
            }
        }
    }

    private void offerThisFile() {
        for (Macro macro : scope.macros().changes().values()) {
            if (macro != null) {
                offer(new Meaning.Defined(macro), Standing.THIS_FILE);
            }
        }
        Analysis analysis = scope.analysis();
        if (!analysis.preprocessed().isAfterPreamble(scope.file(), scope.offset())) {
            return;
        }
        for (TopLevel declaration : analysis.mainDeclarations()) {
            if (declaration.span().start() >= scope.offset()) {
                break;
            }
            for (Symbol symbol : declaration.symbols()) {
                if (symbol.kind() != Symbol.Kind.TAG) {
                    offer(new Meaning.Declared(symbol), symbol.isKernel() ? Standing.RARE : Standing.THIS_FILE);
                }
            }
        }
    }

    private void offer(@Nullable Meaning meaning, int standing) {
        if (meaning == null || !site.roles.contains(Role.of(meaning)) || !ranking.wants(meaning.name())) {
            return;
        }
        Type type = Scope.valueType(meaning);
        Type value = type.plain() instanceof Type.Function function ? function.result() : type;
        int bonus = (expected.suits(value) ? Standing.RIGHT_TYPE : 0)
                + (expected.isNamed(meaning.name()) ? Standing.RIGHT_NAME : 0);
        ranking.offerInOrder(
                meaning.name(),
                standing(meaning.name(), Role.of(meaning), standing) + bonus,
                0,
                () -> suggest(meaning));
    }

    private int standing(String name, Role role, int usual) {
        boolean typeLeads =
                role == Role.TYPE && (site == Site.TYPE || site == Site.LOOP_START || site == Site.STATEMENT);
        return usual + (used.contains(name) ? Standing.USED_NEARBY : 0) + (typeLeads ? 4 : 0);
    }

    private @Nullable Suggestion suggest(@Nullable Meaning meaning) {
        if (meaning instanceof Meaning.Declared declared) {
            Symbol symbol = declared.symbol();
            Type type = symbol.type();
            return switch (symbol.kind()) {
                case TYPEDEF -> plain(meaning, Kind.TYPE, type.plain().display());
                case ENUMERATOR -> plain(meaning, Kind.CONSTANT, type.display());
                default ->
                    type.plain() instanceof Type.Function function
                            ? called(
                                    meaning,
                                    Kind.FUNCTION,
                                    Signature.of(symbol, function),
                                    function.result().display())
                            : plain(meaning, Kind.VARIABLE, type.display());
            };
        } else if (meaning instanceof Meaning.Defined defined) {
            Macro macro = defined.macro();
            return macro.isFunctionLike()
                    ? called(meaning, Kind.MACRO, Signature.of(macro), "")
                    : plain(meaning, Kind.MACRO, brief(macro.body()));
        } else if (meaning instanceof Meaning.BuiltIn known) {
            if (known.builtin().missing() != null) {
                return null;
            } else if (known.builtin() instanceof BuiltinFunction function) {
                return called(
                        meaning,
                        Kind.FUNCTION,
                        Signature.of(function.firstForm()),
                        function.firstForm().result());
            } else if (known.builtin() instanceof BuiltinMacro macro) {
                return plain(meaning, Kind.MACRO, brief(macro.replacement()));
            }
            return known.builtin() instanceof BuiltinConstant constant
                    ? plain(meaning, Kind.CONSTANT, constant.type().display())
                    : plain(meaning, Kind.TYPE, "");
        }
        return meaning == null
                ? null
                : plain(meaning, Kind.VARIABLE, Scope.valueType(meaning).display());
    }

    private static String brief(String body) {
        return body.length() <= MAX_DETAIL ? body : "";
    }

    private Suggestion plain(Meaning meaning, Kind kind, String type) {
        Analysis analysis = scope.analysis();
        return new Suggestion(meaning.name(), kind, "", type, "", () -> Descriptions.of(analysis, meaning));
    }

    private @Nullable Suggestion called(Meaning meaning, Kind kind, Signature signature, String result) {
        if (result.equals("void") && !expected.types().isEmpty()) {
            return null;
        }
        Analysis analysis = scope.analysis();
        boolean bare =
                cursor.nearby().following() == '(' || (site == Site.CONDITION && Directives.wantsBareName(cursor));
        return new Suggestion(
                meaning.name(),
                kind,
                signature.list(),
                result,
                bare ? "" : Suggestion.call(meaning.name(), signature.names()),
                () -> Descriptions.of(analysis, meaning));
    }
}
