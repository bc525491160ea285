package dev.clide.syntax;

import static dev.clide.grammar.OpenCLParser.*;

import dev.clide.grammar.OpenCLParser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.misc.IntervalSet;

/** The rule in which parsing failed and the tokens that it could have taken, turned into words for the user. */
record Expectation(ParserRuleContext context, IntervalSet expected) {
    /**
     * @param handedBack whether the failure came later in the line that starts at this position, so that the expected
     *     tokens are not those of this place
     */
    Finding complaint(Terminals terminals, int position, boolean handedBack) {
        int type = terminals.type(position);
        if (type == Stray || position == 0) {
            return Complaints.stray(terminals, position, false);
        }
        if (context instanceof UntypedContext) {
            Terminal first = (Terminal) context.start;
            return Complaints.at(
                    first.at,
                    "expected a type before `" + first.getText() + "`"
                            + "\nonly declarations can stand outside a function");
        }
        int before = terminals.type(position - 1);
        if (before == Dot || before == Arrow) {
            return absent(terminals, position, "a member's name");
        }
        if (handedBack) {
            boolean whole = terminals.get(position - 1).getType() == Identifier
                    || before == RBrace
                    || before == RParen
                    || before == RBracket;
            return whole && expected.contains(Semi)
                    ? missing(terminals, position, ";")
                    : absent(terminals, position, "more");
        }
        String wanted = wantedConstruct();
        if (!wanted.isEmpty()) {
            return absent(terminals, position, wanted);
        }
        if ((type == RParen || type == RBracket) && expected.contains(Semi)) {
            return context instanceof ForHeaderContext || context.getParent() instanceof ForHeaderContext
                    ? missing(terminals, position, ";")
                    : Complaints.closesNothing(
                            terminals.get(position).at, terminals.get(position).getText());
        }
        return missing(terminals, position, wantedToken());
    }

    private String wantedConstruct() {
        if (expected.contains(If)) {
            return "a statement";
        }
        if (expected.contains(OpenCLParser.Number)) {
            return "an expression";
        }
        if (expected.contains(Semi) || expected.contains(RParen)) {
            return "";
        }
        if (expected.contains(TypeWord)) {
            return "a type";
        }
        if (expected.contains(StringLiteral)) {
            return "a string";
        }
        return expected.contains(Identifier) ? "a name" : "";
    }

    private String wantedToken() {
        int[] types = {Semi, RParen, RBracket, RBrace, Colon, While, Assign, LParen, LBrace, Comma};
        String[] texts = {";", ")", "]", "}", ":", "while", "=", "(", "{", ","};
        for (int i = 0; i < types.length; i++) {
            if (expected.contains(types[i])) {
                return texts[i];
            }
        }
        return ";";
    }

    private Finding missing(Terminals terminals, int position, String text) {
        Terminal before = terminals.get(position - 1);
        int type = terminals.type(position);
        boolean opensItem = TokenTypes.isWord(type) || TokenTypes.isLiteral(type);
        boolean ends = isLineEnd(terminals, position) || type == Semi || type == LBrace || type == RBrace;
        String after = " after `" + before.getText() + "`";
        if (isList() && opensItem && (!ends || !text.equals(")") || context instanceof ParametersContext)) {
            return Complaints.missing(before.at, ",", "expected `,` or `" + text + "`" + after);
        }
        String message = "expected `" + text + "`" + after;
        if (ends || type == RParen || text.equals("(")) {
            return Complaints.missing(before.at, text, message);
        }
        Terminal found = terminals.get(position);
        return Complaints.at(found.at, message + ", not `" + found.getText() + "`");
    }

    private boolean isList() {
        return context instanceof ParametersContext
                || context instanceof BracesContext
                || context instanceof EnumeratorsContext
                || (context instanceof SuffixContext && context.start.getType() == LParen);
    }

    private static Finding absent(Terminals terminals, int position, String what) {
        Terminal before = terminals.get(position - 1);
        String message = "expected " + what + " after `" + before.getText() + "`";
        if (isLineEnd(terminals, position)) {
            return Complaints.after(before.at, message);
        }
        Terminal found = terminals.get(position);
        String kind = found.getType() == OpenCLParser.TypeName ? "the type " : "";
        return Complaints.at(found.at, message + ", not " + kind + "`" + found.getText() + "`");
    }

    private static boolean isLineEnd(Terminals terminals, int position) {
        return terminals.get(position).madeUp || terminals.startsLine(position);
    }
}
