package dev.clide.run.infer.ranges;

import dev.clide.semantics.type.Scalar;
import dev.clide.syntax.Expr;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One call of a function that takes an image. */
record ImageCalls(Machine machine, Expr.Call call, List<Range[]> arguments) {
    private static final int ADDRESS_MODE = 0xE;
    private static final long LARGEST_SIDE = 2048;

    Range[] call(String name) {
        List<Memory> images = arguments.isEmpty() ? List.of() : arguments.get(0)[0].targets();
        Range[] result = new Range[0];
        for (Memory image : images) {
            if (image.parameter != Memory.NONE && machine.state.isReachable()) {
                result = Range.join(result, on(image, name), Range::join);
            }
        }
        return result;
    }

    private Range[] on(Memory image, String name) {
        Input input = machine.simulation.inputs.get(image.parameter);
        Footprint.Use use = machine.footprint.use(image.parameter);
        int lanes = machine.cells(machine.typeOf(call)).count();
        if (name.startsWith("get_image_")) {
            use.measured = true;
            return query(name.substring("get_image_".length()), input.size(), lanes);
        }
        use.channel = name.substring(name.indexOf("_image") + "_image".length());
        if (name.startsWith("write_") && arguments.size() >= 3) {
            use.written = true;
            use.marked |= Arrays.stream(arguments.get(arguments.size() - 1)).anyMatch(lane -> !lane.is(0));
            machine.footprint.written = true;
            visit(image, input, 1);
            return new Range[0];
        }
        use.read = true;
        if (arguments.size() == 2) {
            visit(image, input, 1);
        } else if (arguments.size() > 2 && leavesEdgesOpen(arguments.get(1)[0])) {
            visit(image, input, 2);
        }
        // A sampler may give the border's colour, and a missing channel reads as 0 or 1.
        Range pixel = input.cells().isEmpty() ? Range.ANY : input.cells().get(0).join(Range.of(0, 1, 0));
        return Range.repeated(use.channel.endsWith("i") ? pixel.within(pixel.low(), pixel.high() * 255) : pixel, lanes);
    }

    /** Whether it has {@code CLK_ADDRESS_NONE} and coordinates in pixels. */
    private static boolean leavesEdgesOpen(Range sampler) {
        return sampler.isExact() && ((long) sampler.low() & (ADDRESS_MODE | 1)) == 0;
    }

    private static Range[] query(String what, List<Long> size, int lanes) {
        IntFunction<Range> side = axis -> Range.exactly(axis < size.size() ? (double) size.get(axis) : 0);
        return switch (what) {
            case "width" -> new Range[] {side.apply(0)};
            case "height" -> new Range[] {side.apply(1)};
            case "depth" -> new Range[] {side.apply(2)};
            case "array_size" -> new Range[] {side.apply(size.size() - 1)};
            case "dim" -> IntStream.range(0, lanes).mapToObj(side).toArray(Range[]::new);
            default -> new Range[0];
        };
    }

    private void visit(Memory image, Input input, int argument) {
        Range[] coordinates = arguments.get(argument);
        Scalar type = Machine.laneOf(machine.typeOf(call.arguments().get(argument)));
        for (int axis = 0; axis < Math.min(coordinates.length, input.size().size()); axis++) {
            Range at = Arithmetic.settled(coordinates[axis], type.isInteger() ? Scalar.INT : type);
            long side = input.fixed()
                    ? input.size().get(axis)
                    : Math.max(LARGEST_SIDE, input.size().get(axis));
            machine.footprint.indexing |= at.origins();
            if (at.low() < 0 || at.high() >= (double) side) {
                machine.fault(Fault.Kind.OUTSIDE, call, image.name, at, input.fixed() ? side : Memory.NONE);
            }
            machine.accesses.reach(
                    machine.footprint.use(image.parameter), axis, Math.min(at.high() + 1, (double) side), call);
        }
    }
}
