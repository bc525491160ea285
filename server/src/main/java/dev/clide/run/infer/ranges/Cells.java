package dev.clide.run.infer.ranges;

import dev.clide.run.data.Element;
import dev.clide.semantics.type.Layout;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import java.util.List;

/** The numbers that make up a value of some type. A value is held as a {@link Range} for each, in this order. */
public final class Cells {
    /** Of a larger value nothing is tracked, unless it is an array: then one element stands for all. */
    static final long MOST_BYTES = 4096;

    final long bytes;
    final int[] offsets;
    final Scalar[] types;

    private Cells(long bytes, int[] offsets, Scalar[] types) {
        this.bytes = bytes;
        this.offsets = offsets;
        this.types = types;
    }

    /** Whether a value of this type has a cell for each lane of its {@link Element}. */
    public static boolean areTracked(Type type) {
        Layout layout = Layout.of(type);
        return layout != null && layout.size() > 0 && layout.size() <= MOST_BYTES;
    }

    static Cells of(Type type) {
        Layout layout = Layout.of(type);
        if (!areTracked(type)) {
            Scalar cell = layout == null ? Scalar.LONG : Scalar.VOID;
            return new Cells(layout == null ? 8 : Math.max(1, layout.size()), new int[1], new Scalar[] {cell});
        }
        Element element = Element.of(type);
        List<Element.Lane> lanes = element.lanes();
        return new Cells(
                element.size(),
                lanes.stream().mapToInt(Element.Lane::offset).toArray(),
                lanes.stream().map(Element.Lane::type).toArray(Scalar[]::new));
    }

    /** What an array, or an array of arrays, is made of. Any other type is itself. */
    public static Type innermost(Type type) {
        return type.plain() instanceof Type.Array array ? innermost(array.element()) : type;
    }

    int count() {
        return offsets.length;
    }

    /** Whether what one type stores can be read back as the other. */
    static boolean areAlike(Scalar first, Scalar second) {
        return first == second || (first.isInteger() && second.isInteger() && first.bytes() == second.bytes());
    }
}
