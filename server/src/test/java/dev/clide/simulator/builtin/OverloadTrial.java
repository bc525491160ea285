package dev.clide.simulator.builtin;

import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.builtin.BuiltinOperation;
import dev.clide.language.semantics.builtin.Overload;
import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.arithmetic.Saturation;
import dev.clide.simulator.operation.Components;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** One overload applied to the {@link OperandPools}, and what the specification lets two results differ by. */
record OverloadTrial(BuiltinFunction function, Overload overload) {
    /** The result, and then what is stored through a pointer. */
    static final int OUTPUT_BYTES = 2 * OperandPools.POOL_BYTES;

    /** Their rounding or their range is the implementation's choice. */
    private static final String ON_SMALL_NUMBERS = "mad|mix|dot|cross|m(ul|ad)24|bitfield_.*|smoothstep|fast_.*";

    private static final Map<Integer, String> ULPS = Map.of(
            2, "cbrt|rsqrt|log1p|degrees|radians",
            3, "exp|exp2|exp10|expm1|log|log2|log10|recip|divide",
            4, "a?(cos|sin)h?|cospi|sinpi|sincos|hypot|length|distance|normalize|smoothstep",
            5, "acospi|asinpi|atan|atanh|atanpi|tan|tanh",
            6, "atan2|atan2pi|tanpi",
            16, "erfc?|pow|pown|powr|rootn|tgamma|lgamma|lgamma_r");

    boolean uses(Scalar type) {
        return Stream.concat(Stream.of(overload.result()), overload.parameters().stream())
                .anyMatch(each -> (isHalfStorage() ? each : target(each)).lane() == type);
    }

    private boolean isHalfStorage() {
        return function.name().contains("_half");
    }

    private static Type target(Type type) {
        return type.canonical() instanceof Type.Pointer pointer
                ? pointer.pointee().canonical()
                : type.canonical();
    }

    private static int stride(Type type) {
        return Components.count(type) == 3 ? 4 : Math.max(1, Components.count(type));
    }

    private int items() {
        int widest = overload.parameters().stream()
                .mapToInt(OverloadTrial::stride)
                .max()
                .orElseThrow();
        return OperandPools.LENGTH / Math.max(widest, stride(overload.result()));
    }

    /** The accurate function that a fast one stands for. */
    private String plainName() {
        return function.name().replaceFirst("^(native|half|fast)_", "");
    }

    private int pool(int argument) {
        boolean small =
                function.name().matches(ON_SMALL_NUMBERS) && !(function.name().equals("dot") && !isReal());
        return OperandPools.offset(Components.type(target(overload.parameters().get(argument))), argument, small);
    }

    private boolean isReal() {
        return Components.type(overload.parameters().get(0)).isFloating();
    }

    /** A function that takes the pools, this trial's outputs and a work-item's id. */
    String source(String name, boolean isReference) {
        List<String> arguments = new ArrayList<>();
        BuiltinOperation operation = function.operation();
        for (int index = 0; index < overload.parameters().size(); index++) {
            Type type = overload.parameters().get(index);
            String pointer = "(global " + target(type).display() + " *)";
            if (type.canonical() instanceof Type.Pointer) {
                arguments.add(
                        operation == BuiltinOperation.VECTOR_LOAD
                                ? pointer + "(in + " + pool(index) + ")"
                                : pointer + "(out + " + OperandPools.POOL_BYTES + ")"
                                        + (operation == BuiltinOperation.MATH ? " + i" : ""));
            } else {
                boolean isOffset = function.name().matches("v(load|store).*")
                        && overload.parameterNames().get(index).equals("offset");
                arguments.add(isOffset ? "i" : "(" + pointer + "(in + " + pool(index) + "))[i]");
            }
        }
        String call =
                switch (isReference ? plainName() : "") {
                    case "recip" -> "1 / " + arguments.get(0);
                    case "divide" -> String.join(" / ", arguments);
                    default -> (isReference ? plainName() : function.name()) + "(" + String.join(", ", arguments) + ")";
                };
        Type result = overload.result().canonical();
        return "__attribute__((noinline)) void %s(global uchar *in, global uchar *out, size_t i) { if (i < %d) %s%s; }\n"
                .formatted(
                        name,
                        items(),
                        result == Scalar.VOID ? "" : "((global " + result.display() + " *)out)[i] = ",
                        call);
    }

    /** One component of a result that two implementations disagree on. */
    record Difference(
            String function,
            Scalar type,
            boolean isStored,
            List<Double> operands,
            double ours,
            double theirs,
            String bits) {
        @Override
        public String toString() {
            return "%s%s%s is %s %s, not %s (%s)"
                    .formatted(isStored ? "stored by " : "", function, operands, type.keyword(), ours, theirs, bits);
        }
    }

    List<Difference> compare(ByteBuffer in, ByteBuffer ours, ByteBuffer theirs, int offset) {
        List<Difference> differences = new ArrayList<>();
        List<Type> parameters = overload.parameters();
        Type last = parameters.get(parameters.size() - 1);
        boolean stores =
                last.canonical() instanceof Type.Pointer && function.operation() != BuiltinOperation.VECTOR_LOAD;
        for (int part = 0; part < (stores ? 2 : 1); part++) {
            Type type = part == 0 ? overload.result() : target(last);
            Scalar lane = Components.type(type);
            int start = offset + part * OperandPools.POOL_BYTES;
            int length = function.operation() == BuiltinOperation.VECTOR_STORE
                    ? part * OperandPools.LENGTH
                    : items() * stride(type);
            for (int index = 0; index < length; index++) {
                long a = OperandPools.get(ours, start, lane, index);
                long b = OperandPools.get(theirs, start, lane, index);
                if (a == b || index % stride(type) >= Components.count(type) || isClose(lane, a, b)) {
                    continue;
                }
                double[] operands = operands(in, index / stride(type), index % stride(type));
                if (isDefined(operands, lane)) {
                    differences.add(new Difference(
                            plainName(),
                            lane,
                            part == 1,
                            Arrays.stream(operands).boxed().toList(),
                            value(lane, a),
                            value(lane, b),
                            "%x, %x".formatted(a, b)));
                }
            }
        }
        return differences;
    }

    private double[] operands(ByteBuffer in, int item, int component) {
        boolean wholeVectors = function.operation() == BuiltinOperation.GEOMETRIC;
        DoubleStream.Builder operands = DoubleStream.builder();
        for (int argument = 0; argument < overload.parameters().size(); argument++) {
            Type type = overload.parameters().get(argument);
            for (int index = 0; type.lane() != null && index < Components.count(type); index++) {
                if (wholeVectors || index == component || stride(type) == 1) {
                    int at = Math.min(item * stride(type) + index, OperandPools.LENGTH - 1);
                    operands.add(value(type.lane(), OperandPools.get(in, pool(argument), type.lane(), at)));
                }
            }
        }
        return operands.build().toArray();
    }

    private static double value(Scalar type, long bits) {
        return type.isFloating()
                ? FloatBits.value(type, bits)
                : type == Scalar.ULONG && bits < 0 ? bits + 0x1p64 : bits;
    }

    private boolean isClose(Scalar type, long a, long b) {
        double x = value(type, a);
        double y = value(type, b);
        if (!type.isFloating() || Double.isNaN(x) || Double.isNaN(y) || (x == 0 && y == 0)) {
            return Double.isNaN(x) && Double.isNaN(y);
        }
        int ulps = ULPS.entrySet().stream()
                .filter(entry -> plainName().matches(entry.getValue()))
                .mapToInt(Map.Entry::getKey)
                .findAny()
                .orElse(0);
        return Math.abs((double) FloatBits.rank(type, a) - FloatBits.rank(type, b)) < 1e6
                && Math.abs(FloatBits.rank(type, a) - FloatBits.rank(type, b)) <= ulps;
    }

    private boolean isDefined(double[] x, Scalar result) {
        String name = function.name();
        if (name.startsWith("convert_") && isReal() && result.isInteger() && !name.contains("_sat")) {
            return Math.floor(x[0]) >= value(result, Saturation.least(result))
                    && Math.ceil(x[0]) < value(result, Saturation.greatest(result));
        }
        boolean isFinite = Arrays.stream(x).allMatch(Double::isFinite);
        boolean areZeros = Arrays.stream(x).filter(each -> each == 0).count() > 1;
        return switch (name) {
            case "min", "max" -> isFinite && !areZeros;
            case "fmin", "fmax", "minmag", "maxmag" -> !areZeros;
            case "clamp" -> x[1] <= x[2] && !areZeros && (x[1] < x[2] || Math.abs(x[1]) < 0x1p53);
            case "smoothstep" -> x[0] < x[1];
            case "bitfield_insert", "bitfield_extract_signed", "bitfield_extract_unsigned" ->
                x[x.length - 2] + x[x.length - 1] <= 8 * result.bytes();
            default -> true;
        };
    }
}
