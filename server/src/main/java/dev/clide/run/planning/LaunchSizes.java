package dev.clide.run.planning;

import dev.clide.run.spec.LaunchSpec;
import dev.clide.toml.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A launch's sizes. The local size is empty where the driver chooses, and the offset where there is none. */
public record LaunchSizes(List<Long> global, List<Long> local, List<Long> offset) {
    private static final long MAX_SUGGESTED = 1024;

    /** The accessors take any dimension, and give 1, or an offset of 0, for one that has no number. */
    public long global(int dimension) {
        return dimension < global.size() ? global.get(dimension) : 1;
    }

    public long local(int dimension) {
        return dimension < local.size() ? local.get(dimension) : 1;
    }

    public long offset(int dimension) {
        return dimension < offset.size() ? offset.get(dimension) : 0;
    }

    public long groups(int dimension) {
        return (global(dimension) + local(dimension) - 1) / local(dimension);
    }

    public long items() {
        return global(0) * global(1) * global(2);
    }

    public long groupItems() {
        return local(0) * local(1) * local(2);
    }

    /** As in {@code 64 x 64}. */
    public static String format(List<Long> size) {
        return size.stream().map(String::valueOf).collect(Collectors.joining(" x "));
    }

    /** {@code nonUniform} says whether the last work-group may be smaller than the rest. */
    static LaunchSizes read(LaunchSpec launch, KernelSignature kernel, ExpressionScope scope, boolean nonUniform) {
        LaunchSpec.Sizes given = launch.sizes();
        Value globalValue = given.isTask() ? given.task() : given.global();
        if (globalValue == null) {
            throw launch.place()
                    .invalid("`" + kernel.name()
                            + "` needs a global size\ngive one, as in `global = [1024]` or `--global 1024`");
        }
        if (given.isTask() && (given.global() != null || given.local() != null)) {
            throw globalValue.invalid("a task is one work-item, so it takes no `global` or `local`");
        }
        List<Long> one = List.of(1L);
        List<Long> global = new ArrayList<>(given.isTask() ? one : scope.counts(globalValue, 1, "a global size"));
        List<Long> local = given.isTask() ? one : readPerDimension(given.local(), "local size", 1, global, scope);
        Value localValue = Objects.requireNonNullElse(given.local(), globalValue);
        if (!kernel.requiredSize().isEmpty()) {
            local = requiredLocalSize(kernel, global.size(), local, localValue);
        }
        if (given.roundUp() != null && given.roundsUp() && local.isEmpty()) {
            throw given.roundUp().invalid("there is no local size to round up to\ngive one with `local`");
        }
        for (int axis = 0; axis < local.size(); axis++) {
            long rounded = (global.get(axis) + local.get(axis) - 1) / local.get(axis) * local.get(axis);
            if (given.roundsUp()) {
                global.set(axis, rounded);
            } else if (rounded != global.get(axis) && !nonUniform) {
                throw localValue.invalid(indivisibleMessage(
                                global,
                                local.get(axis),
                                axis,
                                kernel.requiredSize().isEmpty())
                        + "\n`round_up = true` or `--round-up` does the rounding");
            }
        }
        return new LaunchSizes(
                List.copyOf(global), local, readPerDimension(given.offset(), "offset", 0, global, scope));
    }

    /** {@code mayChange} says whether the kernel allows another local size. */
    public static String indivisibleMessage(List<Long> global, long local, int axis, boolean mayChange) {
        long extent = global.get(axis);
        return "local size " + local + " does not divide global size " + extent
                + (global.size() > 1 ? " in dimension " + axis : "") + "\n"
                + (mayChange ? "use " + divisorsNear(extent, local) + ", or " : "")
                + "round the global size up to " + (extent + local - 1) / local * local
                + " and guard the kernel with `if (i < n)`";
    }

    /** Optional numbers, of which there must be one for each dimension. */
    private static List<Long> readPerDimension(
            @Nullable Value value, String what, long least, List<Long> global, ExpressionScope scope) {
        if (value == null) {
            return List.of();
        }
        List<Long> numbers = scope.counts(value, least, "the " + what);
        if (numbers.size() != global.size()) {
            throw value.invalid(
                    "the " + what + " has " + numbers.size() + (numbers.size() == 1 ? " dimension" : " dimensions")
                            + ", and the global size has " + global.size());
        }
        return numbers;
    }

    private static List<Long> requiredLocalSize(KernelSignature kernel, int dimensions, List<Long> given, Value place) {
        List<Long> required = kernel.requiredSize();
        String attribute = "reqd_work_group_size(" + format(required).replace(" x", ",") + ")";
        if (required.subList(dimensions, required.size()).stream().anyMatch(extent -> extent != 1)) {
            throw place.invalid("`" + kernel.name() + "` has " + attribute + ", which needs more than " + dimensions
                    + (dimensions == 1 ? " dimension" : " dimensions"));
        }
        List<Long> local = required.subList(0, dimensions);
        if (!given.isEmpty() && !given.equals(local)) {
            throw place.invalid("local size " + format(given) + " is not the " + format(local) + " that `"
                    + kernel.name() + "` requires with " + attribute + "\nuse " + format(local)
                    + ", or leave the local size out");
        }
        return local;
    }

    private static String divisorsNear(long global, long local) {
        long below = Math.min(Math.min(local, global), MAX_SUGGESTED);
        while (global % below != 0) {
            below--;
        }
        for (long above = local + 1; above <= Math.min(global, MAX_SUGGESTED); above++) {
            if (global % above == 0) {
                return below + " or " + above;
            }
        }
        return Long.toString(below);
    }
}
