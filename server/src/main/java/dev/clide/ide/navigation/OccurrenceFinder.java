package dev.clide.ide.navigation;

import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.navigation.Occurrence.Role;
import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.language.preprocess.Lexer;
import dev.clide.language.preprocess.Macro;
import dev.clide.language.preprocess.MacroUse;
import dev.clide.language.preprocess.PreprocessedUnit;
import dev.clide.language.preprocess.UndefinedName;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.terminal.Keywords;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Every mention of one name in one program, sorted by what it stands for. Compiled tokens are resolved by the
 * analysis, and macros by the preprocessor. What neither has seen, in skipped branches and in the bodies of unused
 * macros, is resolved by the scope round it: kernels are full of variants, and a rename must not break the others.
 */
final class OccurrenceFinder {
    private final TranslationUnit unit;
    private final Analysis analysis;
    private final PreprocessedUnit preprocessed;
    private final String name;
    private final List<SourceFile> files;
    final Map<Referent, List<Occurrence>> found = new LinkedHashMap<>();

    /** The places whose meaning is known, those of swizzles and attributes included. */
    final Set<Span> resolved = new HashSet<>();

    final Map<Span, UnresolvedName.Kind> unresolved = new LinkedHashMap<>();

    private OccurrenceFinder(
            TranslationUnit unit, String name, List<SourceFile> files, List<TopLevelDeclaration> declarations) {
        this.unit = unit;
        this.name = name;
        this.files = files;
        analysis = unit.analysis();
        preprocessed = analysis.preprocessed();
        declarations.forEach(this::inDeclaration);
        files.forEach(this::asMacro);
        preprocessed.definitions().forEach(this::inDefinition);
        files.forEach(this::inSkippedCode);
    }

    static OccurrenceFinder of(TranslationUnit unit, String name) {
        return new OccurrenceFinder(
                unit, name, unit.preprocessed().files(), unit.analysis().declarations());
    }

    static Map<Referent, List<Occurrence>> everywhere(TranslationUnit unit, String name) {
        return of(unit, name).found;
    }

    /** Cheaper, as it looks into no other file's functions. It may still hold mentions in other files' macros. */
    static Map<Referent, List<Occurrence>> in(SourceFile file, TranslationUnit unit, String name) {
        SourceFile version = unit.versionOf(file.path());
        List<SourceFile> files = version == null ? List.of() : List.of(version);
        return new OccurrenceFinder(unit, name, files, unit.analysis().declarationsIn(file.path())).found;
    }

    private void add(Referent referent, Occurrence mention) {
        found.computeIfAbsent(referent, first -> new ArrayList<>()).add(mention);
        resolved.add(mention.span());
    }

    private void inDeclaration(TopLevelDeclaration declaration) {
        List<Token> tokens = declaration.tokens();
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.kind() != TokenKind.IDENTIFIER || !token.text().equals(name)) {
                continue;
            }
            Span typed = token.spelling();
            Span span = typed.file().path().isAbsolute() && typed.text().equals(name) ? typed : token.location();
            Symbol symbol = declaration.symbolAt(at);
            if (symbol != null) {
                Role role = OccurrenceClassifier.of(symbol, at, declaration, analysis);
                Symbol function = declaration.function();
                CallHierarchyFunction within =
                        symbol.kind() == Symbol.Kind.FUNCTION && role == Role.READ && function != null
                                ? CallHierarchyFunction.of(function, unit)
                                : null;
                add(new Referent.Declared(symbol.canonical()), new Occurrence(span, role, token.location(), within));
            } else if (isBuiltIn(name, analysis) && !followsDot(tokens, at)) {
                add(new Referent.BuiltIn(), Occurrence.of(span, Role.READ));
            } else if (followsDot(tokens, at) && !isSwizzle(declaration, at)) {
                unresolved.put(span, UnresolvedName.Kind.MEMBER);
            } else if (!followsDot(tokens, at) && (declaration.hasErrors() || preprocessed.missingInclude())) {
                unresolved.put(span, UnresolvedName.Kind.BROKEN);
            } else {
                resolved.add(span);
            }
        }
    }

    private static boolean isSwizzle(TopLevelDeclaration declaration, int token) {
        return declaration
                .memo(OccurrenceFinder.class, () -> {
                    BitSet swizzles = new BitSet();
                    Stream.concat(declaration.head().stream(), Stream.ofNullable(declaration.body()))
                            .forEach(part -> AstWalker.forEach(
                                    part,
                                    Expr.Member.class,
                                    member -> swizzles.set(
                                            member.name().at(), isVector(declaration.typeOf(member.base())))));
                    return swizzles;
                })
                .get(token);
    }

    private static boolean isVector(Type base) {
        return ownerOfMembers(base) instanceof Type.Vector;
    }

    private static Type ownerOfMembers(Type base) {
        boolean indirect = base.canonical() instanceof Type.Pointer || base.canonical() instanceof Type.Array;
        return (indirect ? Cursor.pointee(base) : base).canonical();
    }

    private boolean isSettled(Span span) {
        return resolved.contains(span) || unresolved.containsKey(span);
    }

    static boolean isBuiltIn(String name, Analysis analysis) {
        return analysis.builtins().function(name) != null
                || analysis.builtins().type(name) != null
                || analysis.builtins().constant(name) != null;
    }

    private void asMacro(SourceFile file) {
        for (MacroUse use : file.text().contains(name) ? preprocessed.macroUses(file) : List.<MacroUse>of()) {
            if (use.macro().name().equals(name)) {
                add(new Referent.MacroName(), Occurrence.of(use.name(), Role.READ));
            }
        }
        for (UndefinedName test : preprocessed.undefinedTests()) {
            if (test.name().equals(name)
                    && test.span().file().isSameFile(file)
                    && test.span().text().equals(name)) {
                add(new Referent.MacroName(), Occurrence.of(test.span(), Role.READ));
            }
        }
    }

    private void inDefinition(Macro macro) {
        Span whole = macro.span();
        Span head = macro.nameSpan();
        if (whole == null
                || head == null
                || !whole.text().contains(name)
                || files.stream().noneMatch(whole.file()::isSameFile)) {
            return;
        }
        boolean parameter =
                macro.parameters().contains(name) || macro.parameters().contains(name + "...");
        Role role = Role.DEFINITION;
        List<Token> tokens = Lexer.tokens(whole.file(), whole.start(), whole.end());
        for (int at = 0; at < tokens.size(); at++) {
            Span span = tokens.get(at).spelling();
            if (!tokens.get(at).is(name)) {
                continue;
            }
            if (at == 0) {
                add(new Referent.MacroName(), Occurrence.of(span, Role.DEFINITION));
            } else if (parameter) {
                add(new Referent.MacroParameter(head), Occurrence.of(span, role));
                role = Role.READ;
            } else if (!isSettled(span) && !isPasted(tokens, at)) {
                resolveByScope(tokens, at, Role.READ);
            }
        }
    }

    private static boolean isPasted(List<Token> tokens, int at) {
        return tokens.get(at - 1).is("##")
                || (at + 1 < tokens.size() && tokens.get(at + 1).is("##"));
    }

    /** Takes in directives too, since the conditions after a branch that was taken are never read. */
    private void inSkippedCode(SourceFile file) {
        if (!file.text().contains(name)) {
            return;
        }
        List<Span> skipped = new ArrayList<>(unit.inactiveRegions(file));
        preprocessed.macroUses(file).stream()
                .filter(use -> use.call() != null && dropsArguments(use.macro()))
                .forEach(use -> skipped.add(use.call()));
        List<Token> tokens = Lexer.tokens(file, 0, file.text().length());
        int lineStart = 0;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            lineStart = token.startsLine() ? at : lineStart;
            if (!token.is(name) || isSettled(token.spelling())) {
                continue;
            }
            String directive =
                    tokens.get(lineStart).is("#") ? tokens.get(lineStart + 1).text() : "";
            if (directive.isEmpty() || (directive.equals("define") && at > lineStart + 2)) {
                if (skipped.stream().anyMatch(region -> region.contains(token.spelling()))) {
                    resolveByScope(tokens, at, Role.INACTIVE);
                }
            } else if (at > lineStart + 1 && directive.matches("(el)?if(n?def)?|define|undef")) {
                add(new Referent.MacroName(), Occurrence.of(token.spelling(), Role.INACTIVE));
            } else if (directive.equals("pragma") && isMacro()) {
                add(new Referent.MacroName(), Occurrence.of(token.spelling(), Role.READ));
            }
        }
    }

    /** As a macro for debugging does while it is turned off. */
    private static boolean dropsArguments(Macro macro) {
        return macro.isFunctionLike()
                && macro.bodyTokens().stream()
                        .noneMatch(token -> token.is("__VA_ARGS__")
                                || macro.parameters().contains(token.text())
                                || macro.parameters().contains(token.text() + "..."));
    }

    private void resolveByScope(List<Token> tokens, int at, Role role) {
        Span span = tokens.get(at).spelling();
        boolean member = followsDot(tokens, at) || declaresField(tokens, at);
        Referent referent;
        if (isMacro()) {
            referent = new Referent.MacroName();
        } else if (followsDot(tokens, at)) {
            Type owner = role == Role.INACTIVE
                    ? ownerOfMembers(
                            Cursor.at(analysis, span.file(), span.start()).memberBase())
                    : null;
            if (owner instanceof Type.Vector) {
                resolved.add(span);
                return;
            }
            Symbol field = owner instanceof StructType struct ? analysis.member(struct, name) : null;
            referent = field != null ? new Referent.Declared(field.canonical()) : onlyField();
        } else {
            referent = member ? alternativeField(span) : inScope(tokens, at);
        }
        if (referent != null) {
            add(referent, Occurrence.of(span, role));
        } else {
            unresolved.put(span, member ? UnresolvedName.Kind.MEMBER : UnresolvedName.Kind.SKIPPED);
        }
    }

    /** Whether a name ends a declarator between the braces of a struct or a union. */
    private static boolean declaresField(List<Token> tokens, int at) {
        if (at + 1 == tokens.size() || !tokens.get(at + 1).text().matches("[;,:\\[]|__attribute__")) {
            return false;
        }
        int open = at;
        for (int depth = 0; open > 0 && depth >= 0; ) {
            open--;
            depth += tokens.get(open).is("}") ? 1 : tokens.get(open).is("{") ? -1 : 0;
        }
        for (int before = open - 1; before >= 0 && !tokens.get(before).text().matches("[;{}=,*]"); before--) {
            if (tokens.get(before).is("struct") || tokens.get(before).is("union")) {
                return !tokens.get(open - 1).is(")") || tokens.get(before + 1).is("__attribute__");
            }
        }
        return false;
    }

    /** The field that another branch of the same struct declares. */
    private @Nullable Referent alternativeField(Span span) {
        TopLevelDeclaration around = analysis.declarationAt(span.file().path(), span.start());
        return around == null
                ? null
                : only(Symbol.Kind.FIELD, field -> around.span().contains(analysis.location(field)));
    }

    /** One that only a skipped branch defines counts, unless something else has the name. */
    private boolean isMacro() {
        if (found.keySet().equals(Set.of(new Referent.MacroName()))) {
            return true;
        }
        SourceFile main = analysis.main();
        return preprocessed.macroAt(name, main, main.text().length()) != null
                || preprocessed.definitions().stream()
                        .anyMatch(macro -> macro.name().equals(name));
    }

    private @Nullable Referent inScope(List<Token> tokens, int at) {
        Span span = tokens.get(at).spelling();
        if (at > 0 && Keywords.TAGS.contains(tokens.get(at - 1).text())) {
            return only(Symbol.Kind.TAG, tag -> true);
        }
        for (Symbol visible : analysis.visibleAt(span.file().path(), span.start())) {
            if (visible.name().equals(name) && visible.kind() != Symbol.Kind.TAG) {
                return new Referent.Declared(visible.canonical());
            }
        }
        // The skipped branch may hold another declaration of what the next branch declares.
        TopLevelDeclaration around = analysis.declarationAt(span.file().path(), span.start());
        for (Map.Entry<Referent, List<Occurrence>> known : found.entrySet()) {
            Occurrence first = known.getValue().get(0);
            if (around != null
                    && first.declares()
                    && first.span().start() > span.start()
                    && around.span().contains(first.span())) {
                return known.getKey();
            }
        }
        Symbol global = analysis.global(name);
        return global != null
                ? new Referent.Declared(global.canonical())
                : isBuiltIn(name, analysis) ? new Referent.BuiltIn() : null;
    }

    /** Without types, {@code .x} cannot be told from a swizzle. */
    private @Nullable Referent onlyField() {
        return name.matches("[xyzw]{1,4}|[rgba]{1,4}|[sS]\\p{XDigit}+|lo|hi|even|odd")
                ? null
                : only(Symbol.Kind.FIELD, field -> true);
    }

    private @Nullable Referent only(Symbol.Kind kind, Predicate<Symbol> wanted) {
        List<Referent> candidates = found.keySet().stream()
                .filter(referent -> referent instanceof Referent.Declared declared
                        && declared.symbol().kind() == kind
                        && wanted.test(declared.symbol()))
                .toList();
        return candidates.size() == 1 ? candidates.get(0) : null;
    }

    private static boolean followsDot(List<Token> tokens, int at) {
        return at > 0 && (tokens.get(at - 1).is(".") || tokens.get(at - 1).is("->"));
    }
}
