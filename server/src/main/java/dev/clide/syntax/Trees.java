package dev.clide.syntax;

import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** Reads ANTLR's trees, which after an error may lack any child. */
final class Trees {
    private Trees() {}

    /** Whether a rule was reached and parsed to its end. */
    static boolean isWhole(@Nullable ParserRuleContext context) {
        return context != null && context.exception == null;
    }

    static int first(ParserRuleContext context) {
        return at(context.start);
    }

    static int last(ParserRuleContext context) {
        return context.stop == null ? first(context) : Math.max(first(context), at(context.stop));
    }

    static int at(Token token) {
        return ((Terminal) token).at;
    }

    static Terminal terminal(ParseTree leaf) {
        return (Terminal) ((TerminalNode) leaf).getSymbol();
    }

    static Word word(ParserRuleContext name) {
        return ((Terminal) name.start).word();
    }

    static Word keyword(ParseTree leaf) {
        Terminal terminal = terminal(leaf);
        return new Word(terminal.at, Keywords.plain(terminal.getText()));
    }

    static List<ParseTree> children(ParserRuleContext context) {
        return context.children == null ? List.of() : context.children;
    }

    static boolean isToken(ParseTree child, int type) {
        return child instanceof TerminalNode leaf && leaf.getSymbol().getType() == type;
    }
}
