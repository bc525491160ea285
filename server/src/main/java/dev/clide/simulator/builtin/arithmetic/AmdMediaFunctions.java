package dev.clide.simulator.builtin.arithmetic;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.builtin.call.LaneLoop;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.operation.Casts;
import dev.clide.simulator.operation.Components;
import dev.clide.simulator.operation.Emitter;
import java.util.Arrays;

/** The functions of {@code cl_amd_media_ops} and {@code cl_amd_media_ops2}. */
final class AmdMediaFunctions {
    private AmdMediaFunctions() {}

    static Register[] compile(BuiltinInvocation call) {
        Scalar type = call.resultType();
        return switch (call.name()) {
            case "amd_bitalign" -> call.map((high, low, bits) -> type.wrap((high << 32 | low) >>> (bits & 31)));
            case "amd_bytealign" -> call.map((high, low, bytes) -> type.wrap((high << 32 | low) >>> (8 * (bytes & 3))));
            case "amd_lerp" -> call.map(AmdMediaFunctions::lerp);
            case "amd_sad" -> call.map((a, b, sum) -> type.wrap(sum + distances(a, b, 8, false)));
            case "amd_msad" -> call.map((a, b, sum) -> type.wrap(sum + distances(a, b, 8, true)));
            case "amd_sadhi" -> call.map((a, b, sum) -> type.wrap(sum + (distances(a, b, 8, false) << 16)));
            case "amd_sadw" -> call.map((a, b, sum) -> type.wrap(sum + distances(a, b, 16, false)));
            case "amd_sadd" -> call.map((a, b, sum) -> type.wrap(sum + distances(a, b, 32, false)));
            case "amd_qsad" -> call.map((a, b, sums) -> slidingDistances(a, b, sums, false));
            case "amd_mqsad" -> call.map((a, b, sums) -> slidingDistances(a, b, sums, true));
            case "amd_sad4" -> sad4(call);
            case "amd_pack" -> pack(call);
            case "amd_unpack0", "amd_unpack1", "amd_unpack2", "amd_unpack3" -> {
                int shift = 8 * (call.name().charAt("amd_unpack".length()) - '0');
                yield call.map(x -> Components.fromFloat((float) (x >> shift & 0xFF)));
            }
            case "amd_bfm" -> call.map((width, offset) -> type.wrap(((1L << (width & 31)) - 1) << (offset & 31)));
            case "amd_bfe" ->
                call.map(
                        (x, offset, width) -> IntegerFunctions.extract(x, offset & 31, width & 31, !type.isUnsigned()));
            case "amd_min3", "amd_max3", "amd_median3" -> call.each(index -> ofThree(call, index));
            default -> throw call.refusal();
        };
    }

    private static long lerp(long a, long b, long odd) {
        long means = 0;
        for (int shift = 0; shift < 32; shift += 8) {
            means |= ((a >> shift & 0xFF) + (b >> shift & 0xFF) + (odd >> shift & 1)) >> 1 << shift;
        }
        return means;
    }

    /** The sum of the distances between the parts of two words. */
    private static long distances(long a, long b, int partBits, boolean skipsZeros) {
        long all = (1L << partBits) - 1;
        long sum = 0;
        for (int shift = 0; shift < 32; shift += partBits) {
            long reference = b >> shift & all;
            sum += skipsZeros && reference == 0 ? 0 : Math.abs((a >> shift & all) - reference);
        }
        return sum;
    }

    private static long slidingDistances(long a, long b, long sums, boolean skipsZeros) {
        long result = 0;
        for (int at = 0; at < 4; at++) {
            result |= (((sums >> (16 * at)) + distances(a >> (8 * at), b, 8, skipsZeros)) & 0xFFFF) << (16 * at);
        }
        return result;
    }

    private static Register[] sad4(BuiltinInvocation call) {
        Register sum = call.scalar(2);
        for (int index = 0; index < 4; index++) {
            sum = call.emitter()
                    .map(
                            (a, b, partial) -> Scalar.UINT.wrap(partial + distances(a, b, 8, false)),
                            call.component(0, index),
                            call.component(1, index),
                            sum);
        }
        return new Register[] {sum};
    }

    private static Register[] pack(BuiltinInvocation call) {
        Register[] bytes = new Register[4];
        Arrays.setAll(bytes, i -> Casts.convert(call.emitter(), Scalar.FLOAT, Scalar.UCHAR, call.component(0, i)));
        return Casts.reinterpret(call.emitter(), new Type.Vector(Scalar.UCHAR, 4), Scalar.UINT, bytes);
    }

    private static Register ofThree(BuiltinInvocation call, int index) {
        Emitter emitter = call.emitter();
        LaneLoop min = CommonFunctions.extremum(call.resultType(), false);
        LaneLoop max = CommonFunctions.extremum(call.resultType(), true);
        Register a = call.component(0, index);
        Register b = call.component(1, index);
        Register c = call.component(2, index);
        return switch (call.name()) {
            case "amd_min3" -> min.emit(emitter, min.emit(emitter, a, b), c);
            case "amd_max3" -> max.emit(emitter, max.emit(emitter, a, b), c);
            default -> max.emit(emitter, min.emit(emitter, a, b), min.emit(emitter, max.emit(emitter, a, b), c));
        };
    }
}
