package dev.clide.ide.cursor;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;

import dev.clide.ide.cursor.BracketStack.Kind;
import dev.clide.ide.cursor.BracketStack.OpenBracket;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A place in the newest text, understood with an analysis that may be of an older one. In C only what comes before a
 * place gives names their meaning. So the analysis is asked about the last statement that it has seen whole, and the few
 * tokens from there to the cursor are read here.
 */
public final class Cursor {
    private final CursorTokens cursorTokens;
    private final List<Token> tokens;
    private final BracketStack brackets;
    private final CursorScope scope;
    private final @Nullable TopLevelDeclaration function;

    private Cursor(CursorTokens nearby, Analysis analysis, SourceFile analysed, int sameUntil) {
        this.cursorTokens = nearby;
        tokens = nearby.place() == CursorTokens.Place.DIRECTIVE ? nearby.directive() : nearby.code();
        brackets = new BracketStack(tokens);
        List<Token> code = nearby.code();
        int seen = tokensBefore(nearby, sameUntil);
        boolean newer = seen < code.size();
        int first = new BracketStack(code.subList(0, seen)).statementStart();
        int known = newer ? Math.min(sameUntil, nearby.offsetOf(code.get(first))) : sameUntil;
        scope = new CursorScope(analysis, analysed, known);
        function = functionAt(analysis, analysed, known);
        boolean skipped =
                analysis.preprocessed().inactiveRegions().stream().anyMatch(region -> region.touches(analysed, known));
        scope.addDeclarations(code.subList(skipped ? 0 : first, code.size()), newer || skipped);
    }

    /** A place in the very text that was analysed. */
    public static Cursor at(Analysis analysis, SourceFile file, int offset) {
        return new Cursor(new CursorTokens(file, offset), analysis, file, offset);
    }

    /** Null if the analysis is too old to help, because blocks, types or macros before the cursor have changed. */
    public static @Nullable Cursor fromStaleAnalysis(
            Analysis analysis, SourceFile analysed, SourceFile newest, int offset) {
        CursorTokens nearby = new CursorTokens(newest, offset);
        int sameUntil = nearby.commonPrefixEnd(analysed);
        if (sameUntil < 0 || nearby.hasDirectiveAfter(sameUntil)) {
            return null;
        }
        boolean inFunction = functionAt(analysis, analysed, sameUntil) != null;
        List<Token> code = nearby.code();
        for (Token token : code.subList(tokensBefore(nearby, sameUntil), code.size())) {
            if (token.is("{") || token.is("}") || token.is("typedef") || (token.is(";") && !inFunction)) {
                return null;
            }
        }
        return new Cursor(nearby, analysis, analysed, sameUntil);
    }

    /** How many tokens end by an offset. */
    private static int tokensBefore(CursorTokens nearby, int offset) {
        List<Token> code = nearby.code();
        int count = code.size();
        while (count > 0
                && nearby.offsetOf(code.get(count - 1))
                                + code.get(count - 1).text().length()
                        > offset) {
            count--;
        }
        return count;
    }

    private static @Nullable TopLevelDeclaration functionAt(Analysis analysis, SourceFile file, int offset) {
        // A body that is never closed runs on past its last token.
        TopLevelDeclaration declaration = null;
        for (TopLevelDeclaration each : analysis.declarationsIn(file.path())) {
            if (each.span().start() >= offset && each.span().file().isSameFile(file)) {
                break;
            }
            declaration = each;
        }
        Stmt.Block body = declaration == null ? null : declaration.body();
        if (declaration == null || body == null) {
            return null;
        }
        Span span = declaration.span(body);
        boolean closed = declaration.tokens().get(body.last()).is("}");
        return span.start() < offset && (offset < span.end() || !closed) ? declaration : null;
    }

    public Analysis analysis() {
        return scope.analysis();
    }

    /** The text of the token before the word at the cursor, or the empty string. */
    public String previous() {
        return brackets.text(tokens.size() - 1);
    }

    public CursorTokens cursorTokens() {
        return cursorTokens;
    }

    /** Those before the word at the cursor: of its directive if it is in one, else of the code. */
    public List<Token> tokens() {
        return tokens;
    }

    public BracketStack brackets() {
        return brackets;
    }

    public CursorScope scope() {
        return scope;
    }

    /** The definition whose body holds the cursor, if the analysis knows of one. */
    public @Nullable TopLevelDeclaration function() {
        return function;
    }

    public boolean inBody() {
        for (OpenBracket open = brackets.innermost(); open != null; open = open.outer()) {
            if (open.kind() == Kind.BLOCK) {
                return true;
            }
        }
        return function != null;
    }

    /** The type of the expression between two indexes of {@link #tokens}. */
    public Type typeOf(int from, int to) {
        return new ExpressionTypeEstimator(scope).of(expanded(from, to));
    }

    /** The type that the tokens between two indexes spell, or null. */
    public @Nullable Type typeName(int from, int to) {
        return new DeclarationScanner(scope).typeName(expanded(from, to));
    }

    /** The types of the arguments that precede the one that the cursor is in. */
    public List<Type> earlierArguments(OpenBracket call) {
        List<Type> types = new ArrayList<>();
        int from = call.at() + 1;
        for (int comma : call.commas()) {
            types.add(typeOf(from, comma));
            from = comma + 1;
        }
        return types;
    }

    /** How far the tokens from an index to the cursor get in spelling the start of a declaration. */
    public enum DeclarationState {
        NOTHING,
        /** Qualifiers at most, so that a type can come next. */
        TYPE,
        /** A whole type, so that a new name comes next. */
        NAME
    }

    public DeclarationState declarationState(int from) {
        TokenReader reader = new TokenReader(expanded(from, tokens.size()));
        DeclarationScanner declarations = new DeclarationScanner(scope);
        Type type = declarations.specifiers(reader);
        if (type == null) {
            return reader.atEnd() ? DeclarationState.TYPE : DeclarationState.NOTHING;
        }
        declarations.pointers(reader, type);
        while (!reader.atEnd()) {
            reader.readItem();
            if (!reader.accept(",")) {
                return DeclarationState.NOTHING;
            }
            declarations.pointers(reader, type);
        }
        return DeclarationState.NAME;
    }

    /** The type of what stands before the {@code =} at an index: a new variable, a designator or any lvalue. */
    public Type assignedType(int equals, @Nullable OpenBracket within) {
        int start = brackets.operandStart(equals);
        if (within != null && within.kind() == Kind.INITIALIZER) {
            int item = within.itemStart();
            return brackets.text(item).equals(".") ? designatedType(within, item, equals) : UNKNOWN;
        }
        int statement = within != null && within.kind() == Kind.FOR ? within.at() + 1 : brackets.statementStart();
        if (statement < start
                && new DeclarationScanner(scope).specifiers(new TokenReader(expanded(statement, start))) != null) {
            return typeOf(start, start + 1);
        }
        return typeOf(brackets.text(start - 1).equals("*") ? start - 1 : start, equals);
    }

    /** The type that a run of designators such as {@code .a.b} selects in some braces. */
    private Type designatedType(OpenBracket braces, int from, int to) {
        Type type = initialisedType(braces);
        for (int at = from; at + 1 < to; at += 2) {
            type = brackets.text(at).equals(".")
                    ? ExpressionTypeEstimator.member(type, brackets.text(at + 1))
                    : UNKNOWN;
        }
        return type;
    }

    private Type initialisedType(OpenBracket braces) {
        int before = braces.at() - 1;
        OpenBracket outer = braces.outer();
        if (brackets.text(before).equals("=")) {
            return assignedType(before, outer);
        }
        if (brackets.text(before).equals(")")) {
            Type literal = typeName(brackets.matchingOpener(before) + 1, before);
            return literal == null ? UNKNOWN : literal;
        }
        Type whole = outer == null ? UNKNOWN : initialisedType(outer);
        if (outer != null && whole.canonical() instanceof StructType struct) {
            int index = outer.commas().size();
            return index < struct.fields().size() ? struct.fields().get(index).type() : UNKNOWN;
        }
        return ExpressionTypeEstimator.element(whole);
    }

    /** What a pointer points to, or an array holds. */
    public static Type pointee(Type type) {
        return type.canonical() instanceof Type.Vector ? UNKNOWN : ExpressionTypeEstimator.element(type);
    }

    private List<Token> expanded(int from, int to) {
        return scope.macros().expand(tokens.subList(Math.min(from, to), to));
    }

    /** After {@code .} or {@code ->}, the type of the operand before it, or of what a designator goes into. */
    public Type memberBase() {
        OpenBracket open = brackets.innermost();
        int operator = tokens.size() - 1;
        return open != null
                        && open.kind() == Kind.INITIALIZER
                        && brackets.text(open.itemStart()).equals(".")
                        && IntStream.range(open.itemStart(), operator)
                                .noneMatch(at -> brackets.text(at).equals("="))
                ? designatedType(open, open.itemStart(), operator)
                : typeOf(brackets.operandStart(operator), operator);
    }
}
