package dev.clide.ide.structure;

import dev.clide.ide.structure.OutlineItem.Kind;
import dev.clide.language.preprocess.Lexer;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.language.syntax.terminal.Keywords;
import dev.clide.source.SourceFile;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds what a file defines from its tokens alone. That is quick enough for a whole workspace, needs no settings, and
 * sees every branch of a conditional.
 */
public final class DefinitionScanner {
    /** It holds on to no text. Lines and columns are from 0, in UTF-16 units. A name may be spliced over lines. */
    public record Definition(String name, Kind kind, int line, int column, int endLine, int endColumn) {}

    private final SourceFile file;
    private final List<Definition> found = new ArrayList<>();
    private final Deque<Integer> depthsAtIf = new ArrayDeque<>();
    private int depth;

    // What is known of the top-level declaration that is being read.
    private @Nullable Token function;
    private boolean typedef;
    private boolean kernel;
    private boolean enumeration;
    private boolean initializer;

    private DefinitionScanner(SourceFile file) {
        this.file = file;
    }

    public static List<Definition> of(SourceFile file) {
        DefinitionScanner scanner = new DefinitionScanner(file);
        List<Token> tokens = Lexer.tokens(file, 0, file.text().length());
        boolean directive = false;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            directive = token.startsLine() ? token.is("#") : directive;
            if (!directive) {
                scanner.code(tokens.get(Math.max(0, at - 1)), token, tokens.get(Math.min(at + 1, tokens.size() - 1)));
            } else if (token.startsLine() && at + 2 < tokens.size()) {
                scanner.directive(tokens.get(at + 1).text(), tokens.get(at + 2));
            }
        }
        return List.copyOf(scanner.found);
    }

    /** Branches that each open the same brace must count once. */
    private void directive(String word, Token operand) {
        if (word.equals("define")) {
            add(operand, Kind.MACRO);
        } else if (word.startsWith("if")) {
            depthsAtIf.push(depth);
        } else if (word.startsWith("el") && !depthsAtIf.isEmpty()) {
            depth = depthsAtIf.element();
        } else if (word.equals("endif")) {
            depthsAtIf.poll();
        }
    }

    private void code(Token previous, Token token, Token next) {
        if (token.is("{") || token.is("(") || token.is("[")) {
            if (depth++ == 0 && token.is("{") && function != null && !initializer) {
                add(function, kernel ? Kind.KERNEL : Kind.FUNCTION);
                endDeclaration();
            }
        } else if (token.is("}") || token.is(")") || token.is("]")) {
            depth = Math.max(0, depth - 1);
        } else if (depth == 1 && enumeration && (previous.is("{") || previous.is(","))) {
            add(token, Kind.ENUMERATOR);
        } else if (depth == 0 && token.is(";")) {
            endDeclaration();
        } else if (depth == 0 && (token.is("=") || token.is(","))) {
            initializer = token.is("=");
        } else if (depth == 0 && token.kind() == TokenKind.IDENTIFIER && !initializer) {
            word(previous, token, next);
        }
    }

    private void word(Token previous, Token token, Token next) {
        typedef |= token.is("typedef");
        enumeration |= token.is("enum");
        kernel |= Keywords.canonical(token.text()).equals("kernel");
        if (next.is("{")) {
            function = null;
            if (Keywords.TAGS.contains(previous.text())) {
                add(token, enumeration ? Kind.ENUM : Kind.STRUCT);
            }
        } else if (Keywords.isReserved(token.text()) || token.text().startsWith("__attribute")) {
            return;
        } else if (next.is("(")) {
            function = token;
            enumeration = false;
        } else if ((next.is(";") || next.is(",") || next.is("=") || next.is("["))
                && !Keywords.TAGS.contains(previous.text())) {
            add(token, typedef ? Kind.TYPE : Kind.VARIABLE);
        }
    }

    private void endDeclaration() {
        function = null;
        typedef = false;
        kernel = false;
        enumeration = false;
        initializer = false;
    }

    private void add(Token name, Kind kind) {
        if (name.kind() == TokenKind.IDENTIFIER) {
            found.add(new Definition(
                    name.text(),
                    kind,
                    file.lineOf(name.start()),
                    file.utf16Column(name.start()),
                    file.lineOf(name.end()),
                    file.utf16Column(name.end())));
        }
    }
}
