package dev.clide.ide.cursor;

import dev.clide.ide.cursor.Brackets.Open;
import dev.clide.preprocess.Token;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.builtin.BuiltinFunction;
import dev.clide.semantics.builtin.Overload;
import dev.clide.semantics.type.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An unfinished call of a function, a block or a macro.
 *
 * @param earlier the types of the arguments before the one at the cursor
 */
public record Call(Meaning callee, List<Type> earlier) {
    public record Parameter(String name, Type type) {}

    /** Null unless the bracket follows a known name. A macro that only renames a function stands for it. */
    public static @Nullable Call of(Cursor cursor, Open open) {
        if (open.kind() != Brackets.Kind.CALL) {
            return null;
        }
        Scope scope = cursor.scope();
        List<Token> name = cursor.tokens().subList(open.at() - 1, open.at());
        Meaning callee = scope.resolve(name.get(0).text());
        if (callee instanceof Meaning.Defined defined && !defined.macro().isFunctionLike()) {
            List<Token> expanded = scope.macros().expand(name);
            callee = expanded.size() == 1 ? scope.resolve(expanded.get(0).text()) : null;
        }
        return callee == null ? null : new Call(callee, cursor.earlierArguments(open));
    }

    /** The index of the argument at the cursor. */
    public int index() {
        return earlier.size();
    }

    /** What the argument at the cursor is passed as, in each overload that the earlier ones leave. */
    public List<Parameter> parameters() {
        List<Parameter> parameters = new ArrayList<>();
        if (callee instanceof Meaning.BuiltIn known && known.builtin() instanceof BuiltinFunction function) {
            for (Overload overload : Fit.closest(function.overloads(), earlier, index() + 1)) {
                if (index() < overload.parameters().size()) {
                    parameters.add(new Parameter(
                            overload.parameterNames().get(index()),
                            overload.parameters().get(index())));
                }
            }
        } else if (callee instanceof Meaning.Declared declared
                && index() < declared.symbol().parameters().size()) {
            Symbol parameter = declared.symbol().parameters().get(index());
            parameters.add(new Parameter(parameter.name(), parameter.type()));
        }
        return parameters;
    }
}
