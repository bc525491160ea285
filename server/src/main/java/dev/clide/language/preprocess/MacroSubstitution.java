package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Builds the replacement of one macro call: it substitutes arguments, stringizes and pastes. */
final class MacroSubstitution {
    private final MacroDefinition definition;
    private final MacroArguments arguments;
    private final MacroExpander expander;
    private final @Nullable TokenBuffer[] expanded;
    private final TokenBuffer result;
    /** An operand with a space before it came to nothing, so the next token inherits the space. */
    private boolean spacePending;

    MacroSubstitution(MacroDefinition definition, MacroArguments arguments, MacroExpander expander) {
        this.definition = definition;
        this.arguments = arguments;
        this.expander = expander;
        expanded = new TokenBuffer[arguments.count];
        result = new TokenBuffer(definition.body.length + arguments.tokens.size * 2);
        substitute(0, definition.body.length);
    }

    TokenBuffer result() {
        return result;
    }

    boolean endsWithSpace() {
        return spacePending;
    }

    private void substitute(int from, int to) {
        int[] roles = definition.roles;
        boolean pasting = false;
        boolean leftIsEmpty = true;
        for (int at = from; at < to; at++) {
            if (roles[at] == MacroDefinition.PASTE) {
                pasting = true;
                continue;
            }
            Token token = definition.body[at];
            if (roles[at] == MacroDefinition.PLAIN && !pasting && !spacePending) {
                result.add(token);
                leftIsEmpty = false;
                continue;
            }
            if (pasting && (!leftIsEmpty || arguments.omitsRest) && isCommaBeforeRest(at)) {
                appendAfterComma(roles[at]);
                pasting = false;
                continue;
            }
            int mark = result.size;
            boolean space = spacePending || (!pasting && token.has(Token.SPACE));
            at = appendOperand(at, pasting || (at + 1 < to && roles[at + 1] == MacroDefinition.PASTE));
            if (result.size == mark) {
                leftIsEmpty |= !pasting;
                spacePending = space;
            } else {
                if (pasting && !leftIsEmpty) {
                    paste(mark);
                } else {
                    result.items[mark] = result.items[mark].withSpace(space);
                }
                leftIsEmpty = false;
                spacePending = false;
            }
            pasting = false;
        }
    }

    /** Returns the index of the operand's last token in the body. */
    private int appendOperand(int at, boolean pasted) {
        int role = definition.roles[at];
        if (role == MacroDefinition.PLAIN) {
            result.add(definition.body[at]);
        } else if (role == MacroDefinition.STRINGIZE) {
            int mark = result.size;
            int last = appendOperand(at + 1, true);
            String text = stringize(result.items, mark, result.size);
            expander.countWork(text.length() / 8);
            result.size = mark;
            result.add(definition.body[at].replacedBy(TokenKind.STRING, text));
            return last;
        } else if (role == MacroDefinition.OPTIONAL) {
            int close = definition.closingParenthesis(at + 1);
            int mark = result.size;
            appendExpanded(arguments.count - 1);
            boolean present = result.size > mark;
            result.size = mark;
            if (present) {
                substitute(at + 2, close);
            }
            return close;
        } else if (pasted) {
            appendAsWritten(role);
        } else {
            appendExpanded(role);
        }
        return at;
    }

    private void appendAsWritten(int argument) {
        append(arguments.tokens.items, arguments.start(argument), arguments.end(argument));
    }

    private void appendExpanded(int argument) {
        TokenBuffer tokens = expanded[argument];
        if (tokens == null) {
            tokens =
                    expander.expandArgument(arguments.tokens.items, arguments.start(argument), arguments.end(argument));
            expanded[argument] = tokens;
        }
        if (tokens == null) {
            appendAsWritten(argument);
        } else {
            append(tokens.items, 0, tokens.size);
        }
    }

    private void append(Token[] tokens, int from, int to) {
        if (to - from > 256) {
            // A long argument that is used many times must meet the limit before it fills the memory.
            expander.countWork((to - from) / 2);
        }
        result.add(tokens, from, to);
    }

    private boolean isCommaBeforeRest(int at) {
        return definition.variadic
                && definition.roles[at] == arguments.count - 1
                && result.size > 0
                && result.items[result.size - 1].is(",");
    }

    /** In {@code , ## __VA_ARGS__} nothing is pasted, and the comma goes if the call leaves those arguments out. */
    private void appendAfterComma(int rest) {
        if (arguments.omitsRest) {
            result.size--;
        }
        appendAsWritten(rest);
    }

    /** Joins the token at an index to the one before. */
    private void paste(int index) {
        Token left = result.items[index - 1];
        Token right = result.items[index];
        String text = left.typedText().concat(right.typedText());
        expander.countWork(text.length() / 8);
        Token pasted;
        if (left.kind() == TokenKind.IDENTIFIER && right.kind() == TokenKind.IDENTIFIER) {
            pasted = left.replacedBy(TokenKind.IDENTIFIER, text.intern());
        } else {
            List<Token> lexed =
                    Lexer.tokens(new SourceFile(left.spelling().file().path(), text), 0, text.length());
            if (lexed.size() == 1 && lexed.get(0).end() == text.length()) {
                pasted = left.replacedBy(lexed.get(0).kind(), lexed.get(0).text());
                pasted = lexed.get(0).has(Token.DIGRAPH) ? pasted.with(Token.DIGRAPH) : pasted;
            } else {
                expander.unit.report(
                        expander.call(),
                        DiagnosticCode.INVALID_PASTE,
                        "pasting `" + left + "` and `" + right + "` in `" + definition.name + "` gives `" + text
                                + "`, which is not one token");
                pasted = left.asReported();
            }
        }
        result.items[index - 1] = pasted;
        result.remove(index);
    }

    private static String stringize(Token[] tokens, int from, int to) {
        StringBuilder text = new StringBuilder("\"");
        for (int at = from; at < to; at++) {
            Token token = tokens[at];
            if (at > from && token.has(Token.SPACE)) {
                text.append(' ');
            }
            boolean literal = token.kind() == TokenKind.STRING || token.kind() == TokenKind.CHARACTER;
            text.append(literal ? escape(token.text()) : token.typedText());
        }
        // A last backslash that stands alone would escape the closing quote, so compilers drop it.
        int backslashes = 0;
        while (text.charAt(text.length() - 1 - backslashes) == '\\') {
            backslashes++;
        }
        text.setLength(text.length() - backslashes % 2);
        return text.append('"').toString();
    }

    static String escape(String text) {
        return text.replace("\\", "\\\\").replace("\"", "\\\"");
    }
}
