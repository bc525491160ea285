package dev.clide.run.infer.interval;

import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.run.data.ElementLayout;
import java.util.List;

/** The numbers that make up a value of some type. A value is held as an {@link Interval} for each, in this order. */
public final class CellLayout {
    /** Of a larger value nothing is tracked, unless it is an array: then one element stands for all. */
    static final long MOST_BYTES = 4096;

    public final long bytes;
    public final int[] offsets;
    public final Scalar[] types;

    private CellLayout(long bytes, int[] offsets, Scalar[] types) {
        this.bytes = bytes;
        this.offsets = offsets;
        this.types = types;
    }

    /** Whether a value of this type has a cell for each lane of its {@link ElementLayout}. */
    public static boolean areTracked(Type type) {
        Layout layout = Layout.of(type);
        return layout != null && layout.size() > 0 && layout.size() <= MOST_BYTES;
    }

    public static CellLayout of(Type type) {
        Layout layout = Layout.of(type);
        if (!areTracked(type)) {
            Scalar cell = layout == null ? Scalar.LONG : Scalar.VOID;
            return new CellLayout(layout == null ? 8 : Math.max(1, layout.size()), new int[1], new Scalar[] {cell});
        }
        ElementLayout element = ElementLayout.of(type);
        List<ElementLayout.Lane> lanes = element.lanes();
        return new CellLayout(
                element.size(),
                lanes.stream().mapToInt(ElementLayout.Lane::offset).toArray(),
                lanes.stream().map(ElementLayout.Lane::type).toArray(Scalar[]::new));
    }

    public int count() {
        return offsets.length;
    }

    /** Whether what one type stores can be read back as the other. */
    public static boolean areCompatible(Scalar first, Scalar second) {
        return first == second || (first.isInteger() && second.isInteger() && first.bytes() == second.bytes());
    }
}
