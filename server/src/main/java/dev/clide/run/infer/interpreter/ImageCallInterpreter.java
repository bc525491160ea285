package dev.clide.run.infer.interpreter;

import dev.clide.language.ir.IrExpr;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.builtin.SamplerFlags;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.infer.interval.Interval;
import dev.clide.run.infer.interval.IntervalArithmetic;
import dev.clide.run.infer.interval.IntervalMemory;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One call of a function that takes an image. */
record ImageCallInterpreter(IntervalInterpreter interpreter, IrExpr.BuiltinCall call, List<Interval[]> arguments) {
    private static final long LARGEST_SIDE = 2048;

    Interval[] result() {
        List<IntervalMemory> images = arguments.get(0)[0].targets();
        Interval[] result = new Interval[0];
        for (IntervalMemory image : images) {
            if (image.parameter != IntervalMemory.NONE && interpreter.state.isReachable()) {
                result = Interval.join(result, on(image), Interval::join);
            }
        }
        return result;
    }

    private Interval[] on(IntervalMemory image) {
        String name = call.function().name();
        ParameterInput input = interpreter.analysis.inputs.get(image.parameter);
        AccessFootprint.Use use = interpreter.footprint.use(image.parameter);
        int lanes = call.type().width();
        if (call.function().operation() == BuiltinOperation.IMAGE_QUERY) {
            use.measured = true;
            return query(name.substring("get_image_".length()), input.size(), lanes);
        }
        use.channel = name.substring(name.indexOf("_image") + "_image".length());
        if (call.function().operation() == BuiltinOperation.IMAGE_WRITE) {
            use.written = true;
            use.storesNonZero |=
                    Arrays.stream(arguments.get(arguments.size() - 1)).anyMatch(lane -> !lane.is(0));
            interpreter.footprint.written = true;
            recordAccess(image, input, 1);
            return new Interval[0];
        }
        use.read = true;
        if (!(call.arguments().get(1).type() instanceof Type.Opaque)) {
            recordAccess(image, input, 1);
        } else if (hasNoAddressing(arguments.get(1)[0])) {
            recordAccess(image, input, 2);
        }
        // A sampler may give the border's colour, and a missing channel reads as 0 or 1.
        Interval pixel =
                input.cells().isEmpty() ? Interval.ANY : input.cells().get(0).join(Interval.of(0, 1, 0));
        return Interval.repeated(
                use.channel.endsWith("i") ? pixel.withBounds(pixel.low(), pixel.high() * 255) : pixel, lanes);
    }

    /** Whether it has {@code CLK_ADDRESS_NONE} and coordinates in pixels. */
    private static boolean hasNoAddressing(Interval sampler) {
        return sampler.isExact() && ((long) sampler.low() & (SamplerFlags.ADDRESSING | SamplerFlags.NORMALIZED)) == 0;
    }

    private static Interval[] query(String what, List<Long> size, int lanes) {
        IntFunction<Interval> side = axis -> Interval.exactly(axis < size.size() ? (double) size.get(axis) : 0);
        return switch (what) {
            case "width" -> new Interval[] {side.apply(0)};
            case "height" -> new Interval[] {side.apply(1)};
            case "depth" -> new Interval[] {side.apply(2)};
            case "array_size" -> new Interval[] {side.apply(size.size() - 1)};
            case "dim" -> IntStream.range(0, lanes).mapToObj(side).toArray(Interval[]::new);
            default -> new Interval[0];
        };
    }

    private void recordAccess(IntervalMemory image, ParameterInput input, int argument) {
        Interval[] coordinates = arguments.get(argument);
        Scalar type = IntervalInterpreter.laneOf(call.arguments().get(argument).type());
        for (int axis = 0; axis < Math.min(coordinates.length, input.size().size()); axis++) {
            Interval at = IntervalArithmetic.wrapToType(coordinates[axis], type.isInteger() ? Scalar.INT : type);
            long side = input.fixed()
                    ? input.size().get(axis)
                    : Math.max(LARGEST_SIDE, input.size().get(axis));
            interpreter.footprint.addressOrigins |= at.origins();
            if (at.low() < 0 || at.high() >= (double) side) {
                interpreter.reportFault(
                        PossibleFault.Kind.OUTSIDE,
                        call.source(),
                        image.name,
                        at,
                        input.fixed() ? side : IntervalMemory.NONE);
            }
            interpreter.accesses.recordExtent(
                    interpreter.footprint.use(image.parameter),
                    axis,
                    Math.min(at.high() + 1, (double) side),
                    call.source());
        }
    }
}
