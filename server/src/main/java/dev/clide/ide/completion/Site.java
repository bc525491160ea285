package dev.clide.ide.completion;

import dev.clide.ide.cursor.Brackets;
import dev.clide.ide.cursor.Brackets.Kind;
import dev.clide.ide.cursor.Brackets.Open;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.Meaning;
import dev.clide.ide.cursor.Nearby;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What the grammar lets come next, for a word that follows no {@code .} or {@code ->}. */
enum Site {
    TOP_LEVEL(Role.TYPE, Role.MACRO),
    STATEMENT(Role.values()),
    /** Among a declaration's specifiers, before its type. */
    TYPE(Role.TYPE, Role.MACRO),
    /** After a type, where the user makes a name up. */
    NEW_NAME,
    EXPRESSION(Role.VALUE, Role.MACRO, Role.PREDEFINED),
    /** Where a cast or {@code sizeof} may go on, or in a macro's arguments. */
    EXPRESSION_OR_TYPE(Role.values()),
    /** The first clause of a {@code for}. */
    LOOP_START(Role.values()),
    /** In a preprocessor's condition. */
    CONDITION(Role.MACRO, Role.PREDEFINED),
    TAG,
    LABEL,
    ATTRIBUTE;

    @SuppressWarnings("ImmutableEnumChecker") // Nothing writes to it.
    final Set<Role> roles = EnumSet.noneOf(Role.class);

    Site(Role... allowed) {
        roles.addAll(List.of(allowed));
    }

    static Site of(Cursor cursor) {
        Brackets brackets = cursor.brackets();
        Open open = brackets.innermost();
        Kind kind = open == null ? Kind.BLOCK : open.kind();
        int end = cursor.tokens().size();
        String last = brackets.text(end - 1);
        if (last.equals("struct") || last.equals("union") || last.equals("enum")) {
            return TAG;
        } else if (last.equals("goto")) {
            return LABEL;
        } else if (kind == Kind.ATTRIBUTES) {
            return ATTRIBUTE;
        } else if (open == null || kind == Kind.BLOCK || kind == Kind.MEMBERS) {
            return inStatement(cursor, kind == Kind.MEMBERS);
        }
        boolean first = open.item() == end;
        return switch (kind) {
            case ENUMERATORS -> first ? NEW_NAME : EXPRESSION;
            case FOR -> last.equals("(") ? LOOP_START : declaring(cursor, open.at() + 1, EXPRESSION);
            case PARENTHESES ->
                !last.equals("(")
                        ? declaring(cursor, open.at() + 1, EXPRESSION)
                        : brackets.isCondition(open.at())
                                        || brackets.text(open.at() - 1).equals(")")
                                ? EXPRESSION
                                : EXPRESSION_OR_TYPE;
            case CALL -> inCall(cursor, open);
            default -> EXPRESSION;
        };
    }

    private static Site inStatement(Cursor cursor, boolean member) {
        if (cursor.nearby().place() == Nearby.Place.DIRECTIVE) {
            return EXPRESSION_OR_TYPE;
        }
        Brackets brackets = cursor.brackets();
        int start = brackets.statement();
        int end = cursor.tokens().size();
        if (start == end) {
            return member ? TYPE : cursor.inBody() ? STATEMENT : TOP_LEVEL;
        }
        String last = brackets.text(end - 1);
        boolean labelled = last.equals(":")
                && (end - start == 2
                        || brackets.text(start).equals("case")
                        || brackets.text(start).equals("default"));
        boolean controlled = last.equals(")") && brackets.isCondition(brackets.opener(end - 1));
        if (!member && (labelled || controlled || last.equals("else") || last.equals("do"))) {
            return STATEMENT;
        }
        return declaring(cursor, start, EXPRESSION);
    }

    private static Site inCall(Cursor cursor, Open open) {
        Open outer = open.outer();
        boolean parameters =
                !cursor.inBody() && outer == null && cursor.nearby().place() == Nearby.Place.CODE;
        for (int at = open.statement(); at < open.at(); at++) {
            parameters &= !cursor.brackets().text(at).equals("=");
        }
        boolean macro = cursor.scope().resolve(cursor.brackets().text(open.at() - 1)) instanceof Meaning.Defined;
        if (macro || (outer != null && outer.kind() == Kind.ATTRIBUTES)) {
            return open.item() == cursor.tokens().size() ? EXPRESSION_OR_TYPE : EXPRESSION;
        }
        return parameters ? declaring(cursor, open.item(), NEW_NAME) : EXPRESSION;
    }

    private static Site declaring(Cursor cursor, int from, Site otherwise) {
        return switch (cursor.declaring(from)) {
            case TYPE -> TYPE;
            case NAME -> NEW_NAME;
            case NOTHING -> otherwise;
        };
    }
}
