package dev.clide.ide.structure;

import dev.clide.ide.session.Unit;
import dev.clide.preprocess.Lexer;
import dev.clide.preprocess.Macro;
import dev.clide.preprocess.MacroUse;
import dev.clide.preprocess.Token;
import dev.clide.preprocess.TokenKind;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.TopLevel;
import dev.clide.semantics.builtin.Builtins;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.EnumType;
import dev.clide.semantics.type.Type;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** Says what each name in a file is, for the editor to colour. Keywords and literals are left to its grammar. */
public final class Colouring {
    public enum Kind {
        FUNCTION,
        VARIABLE,
        PARAMETER,
        PROPERTY,
        TYPE,
        STRUCT,
        ENUM,
        ENUM_MEMBER,
        MACRO,
        LABEL,
        /** A line that the preprocessor skips. Every theme dims comments. */
        COMMENT
    }

    public enum Trait {
        DECLARATION,
        READONLY,
        DEFAULT_LIBRARY,
        KERNEL,
        GLOBAL,
        LOCAL,
        CONSTANT,
        PRIVATE,
        GENERIC
    }

    /** It lies on one line. */
    public record Mark(Span span, Kind kind, Set<Trait> traits) {}

    private final SourceFile file;
    private final Analysis analysis;
    private final TreeMap<Integer, Mark> marks = new TreeMap<>();

    private Colouring(SourceFile file, Analysis analysis) {
        this.file = file;
        this.analysis = analysis;
    }

    /** The marks of the lines that a span touches, and perhaps of others, in order. */
    public static List<Mark> of(Unit unit, Span part, boolean withInactiveLines) {
        SourceFile file = part.file();
        Colouring colouring = new Colouring(file, unit.analysis());
        for (MacroUse use : unit.analysis().preprocessed().macroUses(file)) {
            Macro.Origin origin = use.macro().origin();
            boolean builtIn = origin == Macro.Origin.BUILT_IN || origin == Macro.Origin.PREDEFINED;
            colouring.mark(use.name(), Kind.MACRO, builtIn ? Set.of(Trait.DEFAULT_LIBRARY) : Set.of());
        }
        unit.analysis().preprocessed().definitions().forEach(colouring::definition);
        for (TopLevel top : unit.analysis().declarationsIn(file.path())) {
            if (top.span().start() <= part.end() && part.start() <= top.span().end()) {
                colouring.declaration(top);
            }
        }
        for (Span region : withInactiveLines ? unit.inactiveRegions(file) : List.<Span>of()) {
            colouring.inactive(region);
        }
        return List.copyOf(colouring.marks.values());
    }

    private void mark(Span span, Kind kind, Set<Trait> traits) {
        if (span.file().isSameFile(file) && span.start() < span.end() && span.line() == file.lineOf(span.end())) {
            marks.putIfAbsent(span.start(), new Mark(span, kind, traits));
        }
    }

    private void definition(Macro macro) {
        Span whole = macro.span();
        if (whole == null || !whole.file().isSameFile(file)) {
            return;
        }
        List<String> parameters = macro.parameters();
        for (Token token : Lexer.tokens(whole.file(), whole.start(), whole.end())) {
            if (token.start() == whole.start()) {
                mark(token.spelling(), Kind.MACRO, Set.of(Trait.DECLARATION));
            } else if (token.kind() == TokenKind.IDENTIFIER && parameters.contains(token.text())) {
                mark(token.spelling(), Kind.PARAMETER, Set.of());
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Declarations are compared by identity.
    private void declaration(TopLevel top) {
        List<Token> tokens = top.tokens();
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            Span span = token.spelling();
            if (token.kind() != TokenKind.IDENTIFIER
                    || !span.equals(token.location())
                    || !span.text().equals(token.text())) {
                continue;
            }
            Symbol symbol = top.symbolAt(at);
            if (symbol != null) {
                Set<Trait> traits = traits(symbol);
                if (symbol.token() == at && analysis.declarationOf(symbol) == top) {
                    traits.add(Trait.DECLARATION);
                }
                mark(span, kind(symbol), traits);
            } else if (at > 0 && tokens.get(at - 1).is(".")) {
                mark(span, Kind.PROPERTY, Set.of(Trait.DEFAULT_LIBRARY));
            } else {
                builtIn(token);
            }
        }
    }

    private void builtIn(Token token) {
        Builtins builtins = analysis.builtins();
        Kind kind = builtins.type(token.text()) != null
                ? Kind.TYPE
                : builtins.constant(token.text()) != null
                        ? Kind.ENUM_MEMBER
                        : builtins.function(token.text()) != null ? Kind.FUNCTION : null;
        if (kind != null) {
            mark(token.spelling(), kind, Set.of(Trait.DEFAULT_LIBRARY));
        }
    }

    private static Kind kind(Symbol symbol) {
        return switch (symbol.kind()) {
            case VARIABLE -> Kind.VARIABLE;
            case PARAMETER -> Kind.PARAMETER;
            case FUNCTION -> Kind.FUNCTION;
            case TYPEDEF -> Kind.TYPE;
            case ENUMERATOR -> Kind.ENUM_MEMBER;
            case TAG -> symbol.type().plain() instanceof EnumType ? Kind.ENUM : Kind.STRUCT;
            case FIELD -> Kind.PROPERTY;
            case LABEL -> Kind.LABEL;
        };
    }

    /** A pointer takes the space that it points into, since that is the one a reader wants to know. */
    private static Set<Trait> traits(Symbol symbol) {
        Set<Trait> traits = symbol.isKernel() ? EnumSet.of(Trait.KERNEL) : EnumSet.noneOf(Trait.class);
        if (symbol.kind() == Symbol.Kind.VARIABLE || symbol.kind() == Symbol.Kind.PARAMETER) {
            Type type = symbol.type();
            AddressSpace own = type.qualifiers().space();
            AddressSpace space = type.plain() instanceof Type.Pointer pointer ? pointer.space() : own;
            traits.add(space == null ? Trait.PRIVATE : Trait.valueOf(space.name()));
            if (type.qualifiers().isConst() || own == AddressSpace.CONSTANT) {
                traits.add(Trait.READONLY);
            }
        }
        return traits;
    }

    private void inactive(Span region) {
        for (int line = region.line(); line < file.lineCount() && file.lineStart(line) < region.end(); line++) {
            Span text = file.span(file.lineStart(line), file.lineEnd(line));
            // A header that is read twice may be skipped only once.
            if (marks.subMap(text.start(), text.end()).isEmpty()) {
                mark(text, Kind.COMMENT, Set.of());
            }
        }
    }
}
