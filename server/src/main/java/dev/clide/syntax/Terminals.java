package dev.clide.syntax;

import static dev.clide.grammar.OpenCLParser.*;

import dev.clide.grammar.OpenCLParser;
import dev.clide.preprocess.Token;
import dev.clide.preprocess.TokenKind;
import java.util.ArrayList;
import java.util.List;

/** The terminals of a chunk's head or body: its tokens with the grammar's types, less those that mean nothing to it. */
final class Terminals {
    private final List<Token> tokens;
    private final Terminal[] all;

    /** The list must end with the end of input. */
    Terminals(List<Token> tokens, List<Terminal> terminals) {
        this.tokens = tokens;
        this.all = terminals.toArray(new Terminal[0]);
        for (int i = 0; i < all.length; i++) {
            all[i].setTokenIndex(i);
        }
    }

    static List<Terminal> read(List<Token> tokens, int from, int to, boolean hasPipes) {
        List<Terminal> read = new ArrayList<>(to - from + 2);
        for (int at = from; at < to; at++) {
            Token token = tokens.get(at);
            int type = TokenTypes.of(token);
            switch (type) {
                case Stray -> {
                    if (token.kind() == TokenKind.PRAGMA || Keywords.MEANINGLESS.contains(token.text())) {
                        continue;
                    }
                }
                case Storage -> type = !hasPipes && token.is("pipe") ? Identifier : type;
                case Identifier -> type = at + 1 < to ? gnuKeyword(token.text(), tokens.get(at + 1)) : type;
                case LBrace -> type = followsTag(read) || markEnumColon(read) ? MembersOpen : type;
                case LBracket -> {
                    int end = endOfStandardAttribute(tokens, at, to);
                    if (end > at) {
                        at = end;
                        continue;
                    }
                }
                default -> {}
            }
            read.add(new Terminal(type, token.text(), at, false));
        }
        return read;
    }

    /** Only some drivers reserve these two words, so they are keywords only where they are used as such. */
    private static int gnuKeyword(String word, Token next) {
        if (word.equals("asm") && (next.is("(") || Keywords.isReserved(next.text()))) {
            return Asm;
        }
        return word.equals("typeof") && next.is("(") ? Typeof : Identifier;
    }

    private static boolean followsTag(List<Terminal> read) {
        boolean tagged = false;
        int depth = 0;
        for (int i = read.size() - 1; i >= 0; i--) {
            int type = read.get(i).plainType;
            if (type == Struct || type == OpenCLParser.Enum) {
                return depth == 0;
            }
            if (depth == 0 && type == RParen && (i == 0 || read.get(i - 1).plainType != RParen)) {
                return false;
            }
            depth -= TokenTypes.nesting(type);
            if (depth == 0 && type == Identifier && !tagged) {
                tagged = true;
            } else if (depth == 0 && type == LParen && i > 0 && read.get(i - 1).plainType == Attribute) {
                i--;
            } else if (depth <= 0 || type == Semi) {
                return false;
            }
        }
        return false;
    }

    /** Tells the colon of a closing {@code enum tag : type} from a bit-field's, and returns whether there is one. */
    private static boolean markEnumColon(List<Terminal> read) {
        int colon = read.size() - 1;
        while (colon > 0 && (read.get(colon).plainType == TypeWord || read.get(colon).plainType == Identifier)) {
            colon--;
        }
        boolean found = colon > 0 && read.get(colon).plainType == Colon && followsTag(read.subList(0, colon));
        if (found) {
            read.get(colon).retype(EnumColon);
        }
        return found;
    }

    /** The last bracket of {@code [[...]]}, none of which means anything in OpenCL C; else the index given. */
    private static int endOfStandardAttribute(List<Token> tokens, int open, int to) {
        if (open + 2 < to
                && tokens.get(open + 1).is("[")
                && tokens.get(open + 2).kind() == TokenKind.IDENTIFIER) {
            for (int at = open + 3;
                    at + 1 < to && !tokens.get(at).is("[") && !tokens.get(at).is(";");
                    at++) {
                if (tokens.get(at).is("]")) {
                    return tokens.get(at + 1).is("]") ? at + 1 : open;
                }
            }
        }
        return open;
    }

    int size() {
        return all.length;
    }

    /** Past the end there is only the end of input. */
    Terminal get(int position) {
        return all[Math.min(position, all.length - 1)];
    }

    /** The type before names are classified. */
    int type(int position) {
        return position < 0 ? EOF : get(position).plainType;
    }

    Token token(int position) {
        return tokens.get(get(position).at);
    }

    boolean startsLine(int position) {
        return position == 0 || !Lines.onSameLine(token(position - 1), token(position));
    }

    /** Whether text that is no token lies in a range or on the rest of its line. The preprocessor has reported that. */
    boolean hasInvalidToken(int from, int to) {
        for (int at = from; at < all.length && (at <= to || !startsLine(at)); at++) {
            if (type(at) == Stray && token(at).kind() == TokenKind.OTHER) {
                return true;
            }
        }
        return false;
    }

    int indent(int position) {
        return Lines.indent(token(position));
    }

    /** The first position from here on that holds neither {@code *} nor a qualifier. */
    int afterPointers(int position) {
        int at = position;
        while (type(at) == Star || type(at) == Qualifier) {
            at++;
        }
        return at;
    }
}
