package dev.clide.ide.completion;

import dev.clide.ide.cursor.Brackets;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.Swizzles;
import dev.clide.ide.describe.Descriptions;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.type.StructType;
import dev.clide.semantics.type.Type;
import dev.clide.source.Edit;
import dev.clide.source.Span;
import org.jspecify.annotations.Nullable;

/** Offers fields and swizzles after {@code .} or {@code ->}, and fields as designators. */
final class Members {
    private Members() {}

    /** Returns the edit that mends the operator, if it is the wrong one for what precedes it. */
    static @Nullable Edit offer(Cursor cursor, Ranking ranking) {
        Brackets brackets = cursor.brackets();
        Brackets.Open open = brackets.innermost();
        int operator = cursor.tokens().size() - 1;
        Type base = open != null
                        && open.kind() == Brackets.Kind.INITIALIZER
                        && brackets.text(open.item()).equals(".")
                        && !assigns(cursor, open)
                ? cursor.designated(open, open.item(), operator)
                : cursor.typeOf(brackets.operandStart(operator), operator);
        boolean pointer = base.plain() instanceof Type.Pointer || base.plain() instanceof Type.Array;
        boolean arrow = brackets.text(operator).equals("->");
        if (!arrow && base.plain() instanceof Type.Array) {
            return null;
        }
        Type owner = pointer ? Cursor.pointee(base) : base;
        Analysis analysis = cursor.scope().analysis();
        if (owner.plain() instanceof StructType struct) {
            fields(analysis, struct, struct, ranking);
        } else if (owner.plain() instanceof Type.Vector vector) {
            for (String name : Swizzles.startingWith(
                    vector, ranking.typed(), analysis.target().version() >= 300)) {
                ranking.offer(member(analysis, vector, name, Swizzles.type(vector, name)), 0);
            }
        }
        Span typed = cursor.nearby().spanOf(cursor.tokens().get(operator));
        return pointer == arrow ? null : new Edit(typed, pointer ? "->" : ".");
    }

    private static boolean assigns(Cursor cursor, Brackets.Open braces) {
        for (int at = braces.item(); at < cursor.tokens().size(); at++) {
            if (cursor.brackets().text(at).equals("=")) {
                return true;
            }
        }
        return false;
    }

    private static void fields(Analysis analysis, StructType owner, StructType part, Ranking ranking) {
        for (StructType.Field field : part.fields()) {
            if (ranking.wants(field.name())) {
                ranking.offer(member(analysis, owner, field.name(), field.type()), 0);
            } else if (field.name().isEmpty() && field.type().plain() instanceof StructType anonymous) {
                fields(analysis, owner, anonymous, ranking);
            }
        }
    }

    private static Suggestion member(Analysis analysis, Type owner, String name, Type type) {
        return new Suggestion(
                name,
                Suggestion.Kind.FIELD,
                "",
                type.display(),
                "",
                () -> Descriptions.ofMember(analysis, owner, name));
    }
}
