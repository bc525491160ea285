package dev.clide.startup;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;

/** Each kind of lambda, conversion and record component, and what it gives. */
public final class DesugaredSamples implements Callable<List<Object>> {
    private record Everything(
            boolean flag,
            byte tiny,
            char letter,
            short small,
            int whole,
            long large,
            float real,
            double wide,
            String text) {}

    private record Empty() {}

    private interface Shape {
        private int corners() {
            return 4;
        }

        default Supplier<Integer> counter() {
            return this::corners;
        }

        static Supplier<String> namer() {
            return () -> "shape";
        }
    }

    private final List<Object> results = new ArrayList<>();

    @Override
    public List<Object> call() {
        lambdas(1L << 40, 0.5);
        records();
        return results;
    }

    private void lambdas(long large, double half) {
        LongSupplier captures = () -> (long) (large * half) + results.size();
        Function<Integer, Long> unboxesWidensAndBoxes = DesugaredSamples::twice;
        ToIntFunction<Character> widensALetter = Math::abs;
        IntToDoubleFunction widensBoth = DesugaredSamples::twice;
        ToLongFunction<List<Integer>> unboxesAGenericResult = DesugaredSamples::first;
        BiFunction<List<String>, Integer, String> callsAnInterface = List::get;
        IntFunction<StringBuilder> constructs = StringBuilder::new;
        Supplier<Empty> constructsPrivately = Empty::new;
        Consumer<Long> dropsAWideResult = DesugaredSamples::twice;
        Consumer<Object> bound = results::add;
        dropsAWideResult.accept(1L);
        bound.accept("bound");
        results.addAll(List.of(
                captures.getAsLong(),
                unboxesWidensAndBoxes.apply(21),
                widensALetter.applyAsInt('a'),
                widensBoth.applyAsDouble(3),
                unboxesAGenericResult.applyAsLong(List.of(7)),
                callsAnInterface.apply(List.of("a", "b"), 1),
                constructs.apply(9).capacity(),
                constructsPrivately.get().toString(),
                new Shape() {}.counter().get(),
                Shape.namer().get(),
                Shape.namer().equals(Shape.namer())));
    }

    private void records() {
        List<Object> values = List.of(
                new Everything(true, (byte) -1, 'a', (short) -2, 3, 1L << 40, Float.NaN, 0.0, "text"),
                new Everything(
                        true, (byte) -1, 'a', (short) -2, 3, 1L << 40, Float.NaN, 0.0, "TEXT".toLowerCase(Locale.ROOT)),
                new Everything(true, (byte) -1, 'a', (short) -2, 3, 1L << 40, Float.NaN, -0.0, "text"),
                new Everything(true, (byte) -1, 'a', (short) -2, 3, 1L << 41, Float.NaN, 0.0, "text"),
                new Everything(false, (byte) -1, 'a', (short) -2, 3, 1L << 40, Float.NaN, 0.0, "text"),
                new Everything(true, (byte) -1, 'a', (short) -2, 3, 1L << 40, Float.NaN, 0.0, null),
                new Empty(),
                new Empty());
        Object nothing = null;
        for (Object value : values) {
            results.add(value.hashCode());
            results.add(value.equals(nothing));
            results.add(values.stream().map(value::equals).toList());
        }
    }

    private static long twice(long number) {
        return 2 * number;
    }

    private static <T> T first(List<T> items) {
        return items.get(0);
    }
}
