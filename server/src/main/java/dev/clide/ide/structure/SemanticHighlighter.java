package dev.clide.ide.structure;

import dev.clide.ide.workspace.TranslationUnit;
import dev.clide.language.preprocess.Lexer;
import dev.clide.language.preprocess.Macro;
import dev.clide.language.preprocess.MacroUse;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.language.semantics.Analysis;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.builtin.Builtins;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.Type;
import dev.clide.source.SourceFile;
import dev.clide.source.Span;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;

/** Says what each name in a file is, for the editor to colour. Keywords and literals are left to its grammar. */
public final class SemanticHighlighter {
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

    public enum Modifier {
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
    public record Highlight(Span span, Kind kind, Set<Modifier> modifiers) {}

    private final SourceFile file;
    private final Analysis analysis;
    private final TreeMap<Integer, Highlight> highlights = new TreeMap<>();

    private SemanticHighlighter(SourceFile file, Analysis analysis) {
        this.file = file;
        this.analysis = analysis;
    }

    /** The marks of the lines that a span touches, and perhaps of others, in order. */
    public static List<Highlight> of(TranslationUnit unit, Span part, boolean withInactiveLines) {
        SourceFile file = part.file();
        SemanticHighlighter highlighter = new SemanticHighlighter(file, unit.analysis());
        for (MacroUse use : unit.preprocessed().macroUses(file)) {
            Macro.Origin origin = use.macro().origin();
            boolean builtIn = origin == Macro.Origin.BUILT_IN || origin == Macro.Origin.PREDEFINED;
            highlighter.highlight(use.name(), Kind.MACRO, builtIn ? Set.of(Modifier.DEFAULT_LIBRARY) : Set.of());
        }
        unit.preprocessed().definitions().forEach(highlighter::definition);
        for (TopLevelDeclaration top : unit.analysis().declarationsIn(file.path())) {
            if (top.span().start() <= part.end() && part.start() <= top.span().end()) {
                highlighter.declaration(top);
            }
        }
        for (Span region : withInactiveLines ? unit.inactiveRegions(file) : List.<Span>of()) {
            highlighter.inactive(region);
        }
        return List.copyOf(highlighter.highlights.values());
    }

    private void highlight(Span span, Kind kind, Set<Modifier> modifiers) {
        if (span.file().isSameFile(file) && span.start() < span.end() && span.line() == file.lineOf(span.end())) {
            highlights.putIfAbsent(span.start(), new Highlight(span, kind, modifiers));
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
                highlight(token.spelling(), Kind.MACRO, Set.of(Modifier.DECLARATION));
            } else if (token.kind() == TokenKind.IDENTIFIER && parameters.contains(token.text())) {
                highlight(token.spelling(), Kind.PARAMETER, Set.of());
            }
        }
    }

    @SuppressWarnings("ReferenceEquality") // Declarations are compared by identity.
    private void declaration(TopLevelDeclaration top) {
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
                Set<Modifier> modifiers = modifiers(symbol);
                if (symbol.token() == at && analysis.declarationOf(symbol) == top) {
                    modifiers.add(Modifier.DECLARATION);
                }
                highlight(span, kind(symbol), modifiers);
            } else if (at > 0 && tokens.get(at - 1).is(".")) {
                highlight(span, Kind.PROPERTY, Set.of(Modifier.DEFAULT_LIBRARY));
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
            highlight(token.spelling(), kind, Set.of(Modifier.DEFAULT_LIBRARY));
        }
    }

    private static Kind kind(Symbol symbol) {
        return switch (symbol.kind()) {
            case VARIABLE -> Kind.VARIABLE;
            case PARAMETER -> Kind.PARAMETER;
            case FUNCTION -> Kind.FUNCTION;
            case TYPEDEF -> Kind.TYPE;
            case ENUMERATOR -> Kind.ENUM_MEMBER;
            case TAG -> symbol.type().canonical() instanceof EnumType ? Kind.ENUM : Kind.STRUCT;
            case FIELD -> Kind.PROPERTY;
            case LABEL -> Kind.LABEL;
        };
    }

    /** A pointer takes the space that it points into, since that is the one a reader wants to know. */
    private static Set<Modifier> modifiers(Symbol symbol) {
        Set<Modifier> modifiers = symbol.isKernel() ? EnumSet.of(Modifier.KERNEL) : EnumSet.noneOf(Modifier.class);
        if (symbol.kind() == Symbol.Kind.VARIABLE || symbol.kind() == Symbol.Kind.PARAMETER) {
            Type type = symbol.type();
            AddressSpace own = type.qualifiers().space();
            AddressSpace space = type.canonical() instanceof Type.Pointer pointer ? pointer.space() : own;
            modifiers.add(space == null ? Modifier.PRIVATE : Modifier.valueOf(space.name()));
            if (type.qualifiers().isConst() || own == AddressSpace.CONSTANT) {
                modifiers.add(Modifier.READONLY);
            }
        }
        return modifiers;
    }

    private void inactive(Span region) {
        for (int line = region.line(); line < file.lineCount() && file.lineStart(line) < region.end(); line++) {
            Span text = file.span(file.lineStart(line), file.lineEnd(line));
            // A header that is read twice may be skipped only once.
            if (highlights.subMap(text.start(), text.end()).isEmpty()) {
                highlight(text, Kind.COMMENT, Set.of());
            }
        }
    }
}
