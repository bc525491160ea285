package dev.clide.simulator.builtin.image;

import dev.clide.language.semantics.type.FloatBits;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.builtin.call.BuiltinInvocation;
import dev.clide.simulator.machine.Access;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.Mask;
import dev.clide.simulator.machine.Register;
import dev.clide.simulator.machine.WorkGroup;
import java.util.Arrays;
import java.util.function.ToIntFunction;

/** Reads, writes and queries of images. An image has one level of detail, so any that a call names is that one. */
public final class ImageFunctions {
    private ImageFunctions() {}

    public static Register[] compile(BuiltinInvocation call) {
        if (call.argumentTypes().get(0).canonical() instanceof Type.Image image
                && image.name().contains("msaa")) {
            throw call.refusal("a run cannot pass multisampled images");
        }
        return switch (call.function().operation()) {
            case IMAGE_READ -> read(call);
            case IMAGE_WRITE -> write(call);
            default -> call.each(component -> query(call, component));
        };
    }

    private static Register[] read(BuiltinInvocation call) {
        boolean sampled = call.arguments().size() > 2;
        Register[] result = call.each(component -> call.emitter().temporary());
        Register sampler = sampled ? call.scalar(1) : call.emitter().constant(0);
        call.emitter().emit(new ImageRead(call, sampler, sampled ? 2 : 1, result));
        return result;
    }

    private static Register[] write(BuiltinInvocation call) {
        WorkGroup group = call.group();
        Register handle = call.scalar(0);
        int last = call.arguments().size() - 1;
        Register[] value = call.arguments().get(last);
        Scalar type = call.componentType(last);
        Register addresses = call.emitter().temporary();
        Mask inside = new Mask(group.capacity());
        AccessSite[] sites = new AccessSite[PixelFormat.MOST_BYTES + 1];
        double[] color = new double[4];
        call.emitter().emit(() -> {
            ImageObject image = ImageObject.in(group, handle, call.span());
            PixelFormat format = image.format;
            locate(call, image, addresses, inside);
            if (!format.suits(type)) {
                String what = "calls `" + call.name() + "` on `" + image.pixels.name() + "`" + format.mismatch("write");
                group.observer.faulted(group.mask.first, new Fault.InvalidOperation(call.span(), what));
            }
            for (int component : format.written) {
                group.checkSet(call.component(last, component), call.span(), Fault.Use.OUTPUT);
            }
            if (sites[format.bytes] == null) {
                sites[format.bytes] = new AccessSite(call.span(), AccessSite.Kind.WRITE, format.bytes, 1, false);
            }
            for (Access access = group.access(sites[format.bytes], addresses, inside); access.next(); ) {
                for (int k = 0; k < access.count; k++) {
                    for (int component = 0; component < value.length; component++) {
                        long bits = value[component].bits[access.lanes[k]];
                        color[component] = type.isFloating() ? FloatBits.value(type, bits) : (double) bits;
                    }
                    access.changed[k] = format.put(image.pixels, access.positions[k], color);
                }
            }
        });
        return BuiltinInvocation.NO_RESULT;
    }

    /** Finds the pixels that a write names, and reports the work-items whose pixel is outside the image. */
    private static void locate(BuiltinInvocation call, ImageObject image, Register addresses, Mask inside) {
        WorkGroup group = call.group();
        Register[] coordinates = call.arguments().get(1);
        int axes = image.axes();
        for (int axis = 0; axis < axes; axis++) {
            group.checkSet(coordinates[axis], call.span(), Fault.Use.ADDRESS);
        }
        int count = 0;
        for (int k = 0; k < group.mask.count; k++) {
            int lane = group.mask.lanes[k];
            long x = coordinates[0].bits[lane];
            long y = axes > 1 ? coordinates[1].bits[lane] : 0;
            long z = axes > 2 ? coordinates[2].bits[lane] : 0;
            if (image.contains(x, y, z)) {
                addresses.bits[lane] = image.address(x, y, z);
                inside.lanes[count++] = lane;
            } else {
                group.observer.faulted(lane, image.outside(call.span(), true, x, y, z));
            }
        }
        inside.truncate(count);
        addresses.clean();
    }

    private static Register query(BuiltinInvocation call, int component) {
        ToIntFunction<ImageObject> property =
                switch (call.name()) {
                    case "get_image_width" -> image -> image.extent(0);
                    case "get_image_height" -> image -> image.extent(1);
                    case "get_image_depth" -> image -> image.extent(2);
                    case "get_image_dim" -> image -> component < 3 ? image.extent(component) : 0;
                    case "get_image_array_size" -> image -> image.extent(image.dimensions);
                    case "get_image_channel_order" -> image -> image.format.order;
                    case "get_image_channel_data_type" -> image -> image.format.channelType;
                    case "get_image_num_mip_levels" -> image -> 1;
                    default -> throw call.refusal();
                };
        WorkGroup group = call.group();
        Register handle = call.scalar(0);
        Register result = call.emitter().temporary();
        call.emitter().emit(() -> {
            int value = property.applyAsInt(ImageObject.in(group, handle, call.span()));
            Arrays.fill(result.bits, group.mask.first, group.mask.end, value);
            result.clean();
        });
        return result;
    }
}
