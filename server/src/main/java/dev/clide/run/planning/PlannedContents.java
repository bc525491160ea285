package dev.clide.run.planning;

import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferFills;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.expr.Num;
import dev.clide.run.expr.RunExpression;
import dev.clide.run.format.DataFile;
import dev.clide.run.plan.MemoryContents;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.spec.ContentsSpec;
import dev.clide.source.SpellingSuggestions;
import dev.clide.toml.Table;
import dev.clide.toml.Value;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Contents as a plan has them.
 *
 * @param size that of a list or a file; null for contents that fit any length
 */
record PlannedContents(MemoryContents contents, @Nullable Size size) {
    /** Default seeds lie this far apart, clear of those that people type. Recorded tests depend on it. */
    private static final long SEED_STEP = 1L << 32;

    /** {@code origin} is the list, or the file's name. */
    record Size(BufferShape shape, Value origin) {}

    /** The memory that is filled. Its shape is null if the run leaves that to the contents. */
    record Target(
            String name,
            ElementLayout element,
            String order,
            @Nullable BufferShape shape) {
        static Target of(PlanMemory memory) {
            return new Target(memory.name(), memory.element(), memory.shape().order(), memory.shape());
        }
    }

    static PlannedContents of(ContentsSpec spec, Target target, ExpressionScope scope, PlanningLog log) {
        if (spec instanceof ContentsSpec.Listed list) {
            BufferData data = ValueEncoder.encodeList(target.element(), list.values(), scope);
            return new PlannedContents(
                    pattern(data), new Size(new BufferShape(List.of(data.length()), target.order()), list.values()));
        } else if (spec instanceof ContentsSpec.File named) {
            InputFile input = InputFile.of(named, target.name(), scope);
            Size size = new Size(input.measure(target.element(), target.order(), target.shape(), log), input.name());
            DataFile file = input.file();
            return new PlannedContents(
                    new MemoryContents.File(file.path().toString(), file.options(), log.registerSpan(input.name())),
                    size);
        } else if (spec instanceof ContentsSpec.Fill fill) {
            return new PlannedContents(fill(fill.fill(), target.element(), scope, log), null);
        }
        return new PlannedContents(
                spec instanceof ContentsSpec.Random random
                        ? random(random, target, scope, log)
                        : new MemoryContents.Zeros(),
                null);
    }

    private static MemoryContents.Pattern pattern(BufferData data) {
        return new MemoryContents.Pattern(data.toBase64(data.length()));
    }

    /** One element, or one number for all of its lanes. */
    static MemoryContents.Pattern element(Value value, ElementLayout element, ExpressionScope scope) {
        boolean whole = value instanceof Table || value instanceof Value.Array;
        return pattern(
                whole
                        ? ValueEncoder.encodeElement(element, value, scope)
                        : ValueEncoder.encodeSplat(element, value, scope));
    }

    private static MemoryContents fill(Value value, ElementLayout element, ExpressionScope scope, PlanningLog log) {
        if (value instanceof Value.Text text) {
            String formula = text.is("range") ? "i" : text.value();
            String meant = SpellingSuggestions.closest(formula, List.of("range", "random"));
            if (meant != null && !scope.constants().containsKey(formula)) {
                throw value.invalid("`" + formula + "` is not a fill\ndid you mean `" + meant + "`?");
            }
            ExpressionScope.evaluateAt(value, () -> RunExpression.formula(formula, scope.constants(), Map.of()));
            return new MemoryContents.Formula(formula, scope.constants(), Map.of(), log.registerSpan(value));
        }
        return value instanceof Value.Array
                ? pattern(ValueEncoder.encodeList(element, value, scope))
                : element(value, element, scope);
    }

    private static MemoryContents random(
            ContentsSpec.Random spec, Target target, ExpressionScope scope, PlanningLog log) {
        Num seed = spec.seed() != null ? scope.number(spec.seed()) : Num.of(log.unseeded.size() * SEED_STEP);
        if (spec.seed() == null) {
            log.unseeded.add("`" + target.name() + "`");
            log.defaultSeeds.put(spec.place(), seed.bits());
        } else if (seed.kind() == Num.Kind.REAL) {
            throw spec.seed().typeMismatch("an integer");
        }
        Num min = spec.min() == null ? null : scope.number(spec.min());
        Num max = spec.max() == null ? null : scope.number(spec.max());
        return ExpressionScope.evaluateAt(
                spec.max() != null ? spec.max() : spec.min() != null ? spec.min() : spec.fill(), () -> {
                    BufferFills.checkRange(target.element(), min, max);
                    return new MemoryContents.Random(seed.bits(), min, max);
                });
    }

    @Nullable
    BufferShape shape() {
        return size == null ? null : size.shape;
    }

    /** The contents, if they have the shape of the memory of this name. */
    MemoryContents requireShape(BufferShape wanted, String name) {
        if (size != null && size.shape.length() != wanted.length()) {
            String holder = size.origin instanceof Value.Text file ? file.value() : "this list";
            throw size.origin.invalid(
                    holder + " has " + size.shape.length() + " elements, but `" + name + "` has " + wanted.length());
        }
        return contents;
    }
}
