package dev.clide.simulator.builtin.image;

import static dev.clide.language.semantics.builtin.SamplerFlags.ADDRESSING;
import static dev.clide.language.semantics.builtin.SamplerFlags.CLAMP;
import static dev.clide.language.semantics.builtin.SamplerFlags.LINEAR;
import static dev.clide.language.semantics.builtin.SamplerFlags.MIRRORED_REPEAT;
import static dev.clide.language.semantics.builtin.SamplerFlags.NONE;
import static dev.clide.language.semantics.builtin.SamplerFlags.NORMALIZED;
import static dev.clide.language.semantics.builtin.SamplerFlags.REPEAT;

import dev.clide.language.semantics.builtin.SamplerFlags;
import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Instruction;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.operation.Components;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One call of {@code read_imagef} or its kin, by the specification's "Image Addressing and Filtering". On each axis a
 * coordinate gives one pixel or two, and the corners of that box are then read and blended, a corner at a time.
 */
final class ImageRead implements Instruction {
    private final BuiltinInvocation call;
    private final WorkGroup group;
    private final Register handle;
    private final Register sampler;
    private final Register[] coordinates;
    private final boolean isReal;
    private final Scalar type;
    private final Register[] result;
    private final Register addresses;
    private final Mask inside;
    private final AccessSite[] sites = new AccessSite[PixelFormat.MOST_BYTES + 1];

    /** By axis and lane, the two pixels, and the weight of the second. */
    private final long[][] lower;

    private final long[][] upper;
    private final float[][] fractions;

    private final double[] weights;
    private final double[][] sums;

    ImageRead(BuiltinInvocation call, Register sampler, int coordinate, Register[] result) {
        this.call = call;
        this.sampler = sampler;
        this.result = result;
        group = call.group();
        handle = call.scalar(0);
        coordinates = call.arguments().get(coordinate);
        isReal = call.componentType(coordinate).isFloating();
        type = call.resultType();
        addresses = call.emitter().temporary();
        inside = new Mask(group.capacity());
        lower = new long[3][group.capacity()];
        upper = new long[3][group.capacity()];
        fractions = new float[3][group.capacity()];
        weights = new double[group.capacity()];
        sums = new double[result.length][group.capacity()];
    }

    @Override
    public void execute() {
        ImageObject image = ImageObject.in(group, handle, call.span());
        Mask mask = group.mask;
        boolean blends = false;
        for (int axis = 0; axis < image.axes(); axis++) {
            group.checkSet(coordinates[axis], call.span(), Fault.Use.ADDRESS);
        }
        boolean suits = image.format.suits(type);
        for (int k = 0; k < mask.count; k++) {
            int lane = mask.lanes[k];
            int flags = (int) sampler.bits[lane];
            String misuse = suits ? misuse(flags) : image.format.mismatch("read");
            if (misuse != null) {
                String what = "calls `" + call.name() + "` on `" + image.pixels.name() + "`" + misuse;
                group.observer.faulted(lane, new Fault.InvalidOperation(call.span(), what));
            }
            blends |= (flags & LINEAR) != 0;
            locate(image, lane, flags);
        }
        for (double[] sum : sums) {
            // Adding to a negative zero keeps the sign of a pixel's zero.
            Arrays.fill(sum, mask.first, mask.end, -0.0);
        }
        for (int corner = 0; corner < (blends ? 1 << image.dimensions : 1); corner++) {
            add(image, corner);
        }
        for (int component = 0; component < result.length; component++) {
            for (int lane = mask.first; lane < mask.end; lane++) {
                double value = sums[component][lane];
                result[component].bits[lane] =
                        type.isFloating() ? FloatBits.bits(type, value) : type.wrap((long) value);
            }
            result[component].clean();
        }
    }

    private @Nullable String misuse(int flags) {
        String why = SamplerFlags.misuse(flags, isReal, type.isInteger());
        return why == null ? null : " " + why;
    }

    private void locate(ImageObject image, int lane, int flags) {
        boolean outside = false;
        for (int axis = 0; axis < 3; axis++) {
            fractions[axis][lane] = 0;
            if (axis >= image.axes()) {
                lower[axis][lane] = 0;
            } else if (axis == image.dimensions) {
                long bits = coordinates[axis].bits[lane];
                long layer = isReal ? (long) Math.rint(Components.toFloat(bits)) : bits;
                lower[axis][lane] = clamp(layer, image.extent(axis));
            } else {
                outside |= !locate(axis, lane, flags, image.extent(axis));
            }
        }
        int addressing = flags & ADDRESSING;
        if (outside && addressing == NONE) {
            group.observer.faulted(
                    lane, image.outside(call.span(), false, lower[0][lane], lower[1][lane], lower[2][lane]));
        }
        for (int axis = 0; addressing != CLAMP && axis < image.dimensions; axis++) {
            lower[axis][lane] = clamp(lower[axis][lane], image.extent(axis));
            upper[axis][lane] = clamp(upper[axis][lane], image.extent(axis));
        }
    }

    /** Returns whether the coordinate is inside the image. The arithmetic is in {@code float}, as a device's is. */
    private boolean locate(int axis, int lane, int flags, int extent) {
        long bits = coordinates[axis].bits[lane];
        if (!isReal) {
            lower[axis][lane] = bits;
            return bits >= 0 && bits < extent;
        }
        int addressing = flags & ADDRESSING;
        float s = Components.toFloat(bits);
        if (addressing == REPEAT) {
            s -= (float) Math.floor(s);
        } else if (addressing == MIRRORED_REPEAT) {
            s = Math.abs(s - 2 * (float) Math.rint(0.5f * s));
        }
        float u = (flags & NORMALIZED) != 0 ? s * extent : s;
        boolean linear = (flags & LINEAR) != 0;
        float start = linear ? u - 0.5f : u;
        float floor = (float) Math.floor(start);
        long first = (int) floor;
        lower[axis][lane] = addressing == REPEAT ? Math.floorMod(first, extent) : first;
        upper[axis][lane] = addressing == REPEAT ? Math.floorMod(first + 1, extent) : first + 1;
        fractions[axis][lane] = linear && Float.isFinite(start) ? start - floor : 0;
        return u >= 0 && (linear ? u <= extent : u < extent);
    }

    private static long clamp(long index, int extent) {
        return Math.max(0, Math.min(extent - 1, index));
    }

    /** Each bit of {@code corner} chooses the upper pixel on one axis. A pixel without weight is not read. */
    private void add(ImageObject image, int corner) {
        Mask mask = group.mask;
        PixelFormat format = image.format;
        long[] xs = ((corner & 1) == 0 ? lower : upper)[0];
        long[] ys = ((corner & 2) == 0 ? lower : upper)[1];
        long[] zs = ((corner & 4) == 0 ? lower : upper)[2];
        int count = 0;
        for (int k = 0; k < mask.count; k++) {
            int lane = mask.lanes[k];
            double weight = 1;
            for (int axis = 0; axis < image.dimensions; axis++) {
                weight *= (corner >> axis & 1) == 0 ? 1.0 - fractions[axis][lane] : fractions[axis][lane];
            }
            if (weight != 0 && image.contains(xs[lane], ys[lane], zs[lane])) {
                weights[lane] = weight;
                addresses.bits[lane] = image.address(xs[lane], ys[lane], zs[lane]);
                inside.lanes[count++] = lane;
            } else if (weight != 0) {
                for (int component = 0; component < sums.length; component++) {
                    sums[component][lane] += weight * format.border(component);
                }
            }
        }
        inside.truncate(count);
        addresses.clean();
        if (sites[format.bytes] == null) {
            sites[format.bytes] = new AccessSite(call.span(), AccessSite.Kind.READ, format.bytes, 1, false);
        }
        for (Access access = group.access(sites[format.bytes], addresses, inside); access.next(); ) {
            for (int component = 0; component < sums.length; component++) {
                for (int k = 0; k < access.count; k++) {
                    int lane = access.lanes[k];
                    sums[component][lane] += weights[lane] * format.get(image.pixels, access.positions[k], component);
                }
            }
        }
    }
}
