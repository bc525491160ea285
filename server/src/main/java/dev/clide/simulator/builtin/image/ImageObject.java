package dev.clide.simulator.builtin.image;

import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.simulator.machine.Allocation;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.NotSimulated;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.source.Span;
import java.util.List;

/** An image, whose pixels lie row after row with no padding. A kernel gets it by its {@link dev.clide.simulator.machine.Memory#handle}. */
public final class ImageObject {

    final Allocation pixels;
    final PixelFormat format;
    final List<Long> size;

    /** How many axes are filtered. An array has one more, which picks the layer. */
    final int dimensions;

    private final int[] extents = {1, 1, 1};

    /** @param size one entry for each axis that the kind has, with an array's number of layers last */
    public ImageObject(Allocation pixels, List<Long> size, ImageFormat stored) {
        this.pixels = pixels;
        this.size = List.copyOf(size);
        format = new PixelFormat(stored);
        boolean isArray =
                stored.kind() == ImageFormat.Kind.IMAGE1D_ARRAY || stored.kind() == ImageFormat.Kind.IMAGE2D_ARRAY;
        dimensions = size.size() - (isArray ? 1 : 0);
        for (int axis = 0; axis < size.size(); axis++) {
            extents[axis] = Math.toIntExact(size.get(axis));
        }
    }

    /** The image that the active work-items pass, which OpenCL C gives them no way to vary. */
    static ImageObject in(WorkGroup group, Register handle, Span call) {
        ImageObject image = group.memory.object(handle.bits[group.mask.first], ImageObject.class);
        if (image == null) {
            throw new NotSimulated(call, "it uses an image that is not an argument of the kernel");
        }
        return image;
    }

    public Allocation pixels() {
        return pixels;
    }

    public List<Long> size() {
        return size;
    }

    int axes() {
        return size.size();
    }

    int extent(int axis) {
        return extents[axis];
    }

    boolean contains(long x, long y, long z) {
        return (x | y | z) >= 0 && x < extents[0] && y < extents[1] && z < extents[2];
    }

    long address(long x, long y, long z) {
        return pixels.address() + ((z * extents[1] + y) * extents[0] + x) * format.bytes;
    }

    Fault outside(Span call, boolean writes, long x, long y, long z) {
        return new Fault.OutsideImage(
                call, pixels.name(), writes, List.of(x, y, z).subList(0, axes()), size);
    }
}
