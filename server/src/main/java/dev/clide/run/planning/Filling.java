package dev.clide.run.planning;

import dev.clide.run.data.Data;
import dev.clide.run.data.DataFile;
import dev.clide.run.data.Element;
import dev.clide.run.data.Fills;
import dev.clide.run.data.Shape;
import dev.clide.run.expr.Expression;
import dev.clide.run.expr.Num;
import dev.clide.run.plan.Contents;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Contents as a run gives them.
 *
 * @param shape that of a list or a file; null for contents that fit any length
 */
record Filling(Contents contents, @Nullable Shape shape, Value origin) {
    /** Reads {@code values}, {@code file} or {@code fill}. */
    static Filling of(Table table, Element element, String order, Scope scope, Ledger ledger) {
        List<String> given =
                Stream.of("values", "file", "fill").filter(table::has).toList();
        if (given.size() > 1) {
            throw table.require(given.get(1))
                    .invalid("`" + given.get(0) + "` and `" + given.get(1) + "` both give the contents\nkeep one");
        }
        boolean random =
                table.get("fill") instanceof Value.Text text && text.value().equals("random");
        for (String key : List.of("seed", "min", "max")) {
            if (table.has(key) && !random) {
                throw table.require(key).invalid("`" + key + "` goes with `fill = \"random\"`");
            }
        }
        if (given.isEmpty()) {
            return new Filling(new Contents.Zeros(), null, table);
        }
        Value value = table.require(given.get(0));
        return switch (given.get(0)) {
            case "values" -> ofList(value, element, order, scope);
            case "file" -> ofFile(value, element, order, ledger);
            default ->
                new Filling(random ? random(table, element, scope) : fill(value, element, scope, ledger), null, value);
        };
    }

    static Filling ofList(Value list, Element element, String order, Scope scope) {
        Data data = Encoder.list(element, list, scope);
        return new Filling(pattern(data), new Shape(List.of(data.length()), order), list);
    }

    static Filling ofFile(Value name, Element element, String order, Ledger ledger) {
        Path path = name.asPath();
        Shape shape = Scope.at(name, () -> new DataFile(path).measure(element, order));
        String doubt = Scope.at(name, () -> Objects.toString(new DataFile(path).doubt(), ""));
        if (!doubt.isEmpty() && !ledger.notes.contains(doubt)) {
            ledger.notes.add(doubt);
        }
        ledger.inputFiles.put(path.toString(), path);
        return new Filling(new Contents.File(path.toString(), ledger.place(name)), shape, name);
    }

    static Contents.Pattern pattern(Data data) {
        return new Contents.Pattern(data.toBase64(data.length()));
    }

    /** One element, or one number for all of its lanes. */
    static Contents.Pattern element(Value value, Element element, Scope scope) {
        boolean whole = value instanceof Table || value instanceof Value.Array;
        return pattern(whole ? Encoder.one(element, value, scope) : Encoder.uniform(element, value, scope));
    }

    private static Contents fill(Value value, Element element, Scope scope, Ledger ledger) {
        if (value instanceof Value.Text text) {
            boolean range = text.value().equals("range");
            if (!range
                    && Scope.advice(text.value(), List.of("range", "random")).contains("mean")
                    && !scope.constants().containsKey(text.value())) {
                throw value.invalid("`" + text.value() + "` is not a fill"
                        + Scope.advice(text.value(), List.of("range", "random")));
            }
            String formula = range ? "i" : text.value();
            Scope.at(value, () -> Expression.formula(formula, scope.constants(), Map.of()));
            return new Contents.Formula(formula, scope.constants(), Map.of(), ledger.place(value));
        }
        return value instanceof Value.Array
                ? pattern(Encoder.list(element, value, scope))
                : element(value, element, scope);
    }

    private static Contents random(Table table, Element element, Scope scope) {
        Num seed = table.has("seed") ? scope.number(table.require("seed")) : Num.of(0);
        if (seed.kind() == Num.Kind.REAL) {
            throw table.require("seed").mismatch("an integer");
        }
        Num min = table.has("min") ? scope.number(table.require("min")) : null;
        Num max = table.has("max") ? scope.number(table.require("max")) : null;
        return Scope.at(table.require(max != null ? "max" : min != null ? "min" : "fill"), () -> {
            Fills.checkRange(element, min, max);
            return new Contents.Random(seed.bits(), min, max);
        });
    }

    /** The contents, if they have this shape. {@code what} names the memory. */
    Contents fitting(Shape wanted, String what) {
        if (shape != null && shape.length() != wanted.length()) {
            String holder = contents instanceof Contents.File ? origin.asText() : "this list";
            throw origin.invalid(
                    holder + " has " + shape.length() + " elements, but " + what + " has " + wanted.length());
        }
        if (shape != null
                && shape.size().size() == 2
                && wanted.size().size() == 2
                && shape.width() != wanted.width()
                && new DataFile(origin.asPath()).isPicture()) {
            throw origin.invalid(origin.asText() + " is " + Sizes.text(shape.size()) + ", but " + what + " is "
                    + Sizes.text(wanted.size()));
        }
        return contents;
    }
}
