package dev.clide.ide.describe;

import dev.clide.ide.cursor.Brackets;
import dev.clide.ide.cursor.Brackets.Open;
import dev.clide.ide.cursor.Call;
import dev.clide.ide.cursor.Cursor;
import dev.clide.ide.cursor.Fit;
import dev.clide.ide.cursor.Meaning;
import dev.clide.ide.cursor.Nearby;
import dev.clide.ide.cursor.Scope;
import dev.clide.semantics.Symbol;
import dev.clide.semantics.builtin.BuiltinAttribute;
import dev.clide.semantics.builtin.BuiltinFunction;
import dev.clide.semantics.builtin.Form;
import dev.clide.semantics.builtin.Overload;
import dev.clide.semantics.type.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * How the call at the cursor can go on.
 *
 * @param choices the likeliest first
 * @param argument the index of the one at the cursor, which may be past every signature's end
 */
public record SignatureHelp(List<Choice> choices, int argument) {
    public record Choice(Signature signature, Description description) {}

    /** For the innermost call that is known. Grouping parentheses and subscripts are looked through. */
    public static @Nullable SignatureHelp at(Cursor cursor) {
        if (cursor.nearby().place() == Nearby.Place.COMMENT) {
            return null;
        }
        for (Open open = cursor.brackets().innermost();
                open != null && open.kind() != Brackets.Kind.BLOCK;
                open = open.outer()) {
            Open outer = open.outer();
            SignatureHelp help = outer != null && outer.kind() == Brackets.Kind.ATTRIBUTES
                    ? attribute(cursor, open)
                    : open.kind() == Brackets.Kind.CALL ? call(cursor, open) : vectorLiteral(cursor, open);
            if (help != null) {
                return help;
            }
        }
        return null;
    }

    private static @Nullable SignatureHelp call(Cursor cursor, Open open) {
        Call call = Call.of(cursor, open);
        Meaning callee = call == null ? null : call.callee();
        List<Choice> choices = new ArrayList<>();
        if (call == null) {
            return null;
        } else if (callee instanceof Meaning.Defined defined && defined.macro().isFunctionLike()) {
            choices.add(new Choice(Signature.of(defined.macro()), Descriptions.of(defined.macro())));
        } else if (callee instanceof Meaning.BuiltIn known && known.builtin() instanceof BuiltinFunction function) {
            for (Form form : forms(function, call)) {
                choices.add(new Choice(
                        Signature.of(form),
                        Descriptions.of(function, List.of(form)).withoutCode()));
            }
        } else if (callee instanceof Meaning.Declared declared && cursor.inBody()) {
            for (Symbol symbol : namesakes(cursor.scope(), declared.symbol(), call)) {
                Type.Function type = Cursor.callable(symbol.type());
                if (type != null) {
                    Description description = Descriptions.of(cursor.scope().analysis(), symbol);
                    choices.add(new Choice(Signature.of(symbol, type), description.withoutCode()));
                }
            }
        }
        return choices.isEmpty() ? null : new SignatureHelp(choices, call.index());
    }

    /** Of the forms that suit the arguments so far, one for each list of parameter names. */
    private static List<Form> forms(BuiltinFunction function, Call call) {
        List<Form> fitting = new ArrayList<>();
        for (Overload overload : Fit.closest(function.overloads(), call.earlier(), call.index() + 1)) {
            fitting.add(overload.form());
        }
        if (fitting.isEmpty()) {
            fitting.addAll(function.forms());
            fitting.sort(Comparator.comparing(form -> form.parameters().size() <= call.index()));
        }
        Map<List<String>, Form> distinct = new LinkedHashMap<>();
        for (Form form : fitting) {
            distinct.putIfAbsent(form.parameterNames(), form);
        }
        return List.copyOf(distinct.values());
    }

    /** A function and those that {@code overloadable} lets share its name. */
    private static List<Symbol> namesakes(Scope scope, Symbol callee, Call call) {
        if (callee.attributes().stream().noneMatch(attribute -> attribute.name().equals("overloadable"))) {
            return List.of(callee);
        }
        Map<Symbol, Integer> costs = new LinkedHashMap<>();
        for (Symbol symbol : scope.analysis().declarations().stream()
                .flatMap(each -> each.symbols().stream())
                .toList()) {
            if (symbol.name().equals(callee.name()) && symbol.type().plain() instanceof Type.Function type) {
                boolean full = type.parameters().size() <= call.index();
                costs.put(symbol.canonical(), full ? Integer.MAX_VALUE : Fit.cost(call.earlier(), type.parameters()));
            }
        }
        return costs.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .toList();
    }

    private static @Nullable SignatureHelp attribute(Cursor cursor, Open open) {
        BuiltinAttribute attribute =
                cursor.scope().analysis().builtins().attribute(cursor.brackets().text(open.at() - 1));
        if (attribute == null) {
            return null;
        }
        Signature signature = new Signature(attribute.name(), attribute.parameters(), attribute.parameters());
        return new SignatureHelp(
                List.of(new Choice(signature, Descriptions.of(attribute).withoutCode())),
                open.commas().size());
    }

    /** Shows the lane that comes next, which is not the count of commas once a part is itself a vector. */
    private static @Nullable SignatureHelp vectorLiteral(Cursor cursor, Open open) {
        Brackets brackets = cursor.brackets();
        int close = open.at() - 1;
        Type type = brackets.text(close).equals(")") ? cursor.typeName(brackets.opener(close) + 1, close) : null;
        if (type == null || !(type.plain() instanceof Type.Vector vector)) {
            return null;
        }
        List<String> lanes = new ArrayList<>();
        for (int lane = 0; lane < vector.width(); lane++) {
            String name = vector.width() <= 4 ? "xyzw".substring(lane, lane + 1) : "s" + Integer.toHexString(lane);
            lanes.add(vector.element().display(name));
        }
        int given = 0;
        for (Type part : cursor.earlierArguments(open)) {
            given += part.plain() instanceof Type.Vector narrower ? narrower.width() : 1;
        }
        Description description =
                Description.of("", "A vector fills as many lanes as it has. One scalar alone fills them all.");
        return new SignatureHelp(
                List.of(new Choice(new Signature("(" + type.display() + ")", lanes, lanes), description)), given);
    }
}
