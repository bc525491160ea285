package dev.clide.worker.opencl;

import dev.clide.language.semantics.type.ImageFormat;
import dev.clide.language.semantics.type.ImageFormat.Kind;
import dev.clide.run.execute.PlanRefused;
import dev.clide.run.plan.PlanMemory;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_event;
import org.jocl.cl_image_desc;
import org.jocl.cl_image_format;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;

/** An image of any kind. An array's index is its last axis, as it is in OpenCL's origins and regions. */
final class DeviceImage implements DeviceMemory {
    private static final int MAX_FORMATS = 512;

    private final CommandQueue queue;
    private final cl_mem image;
    private final long[] extent = {1, 1, 1};
    private final int pixelBytes;

    DeviceImage(CommandQueue queue, PlanMemory memory, ImageFormat format) throws Failure {
        this.queue = queue;
        pixelBytes = memory.element().size();
        List<Long> size = memory.shape().size();
        for (int axis = 0; axis < size.size(); axis++) {
            extent[axis] = size.get(axis);
        }
        long flags = DeviceBuffer.flags(memory);
        if (queue.version() < 120 && format.kind() != Kind.IMAGE2D && format.kind() != Kind.IMAGE3D) {
            throw new PlanRefused(
                    ExitStatus.MACHINE,
                    memory.place(),
                    "`" + memory.name() + "` is a kind of image that needs OpenCL 1.2");
        }
        checkSupported(memory, format, flags);
        cl_image_format pixels = new cl_image_format();
        pixels.image_channel_order = format.order().code;
        pixels.image_channel_data_type = format.channel().code;
        List<String> axes = format.kind().axes();
        cl_image_desc description = new cl_image_desc();
        description.image_type = format.kind().code;
        description.image_width = extent[0];
        description.image_height = axes.contains("height") ? extent[1] : 0;
        description.image_depth = axes.contains("depth") ? extent[2] : 0;
        description.image_array_size = axes.contains("count") ? extent[axes.size() - 1] : 0;
        if (format.kind() == Kind.IMAGE1D_BUFFER) {
            description.buffer = new DeviceBuffer(queue, memory, 0).whole();
        }
        cl_mem created = CommandQueue.create("clCreateImage", status -> create(flags, pixels, description, status));
        queue.onClose(() -> CL.clReleaseMemObject(created));
        image = created;
    }

    // The replacement for these two came with OpenCL 1.2.
    @SuppressWarnings("deprecation")
    private cl_mem create(long flags, cl_image_format pixels, cl_image_desc description, int[] status) {
        if (queue.version() >= 120) {
            return CL.clCreateImage(queue.context(), flags, pixels, description, null, status);
        }
        cl_image_format[] format = {pixels};
        return description.image_depth == 0
                ? CL.clCreateImage2D(queue.context(), flags, format, extent[0], extent[1], 0, null, status)
                : CL.clCreateImage3D(
                        queue.context(), flags, format, extent[0], extent[1], extent[2], 0, 0, null, status);
    }

    private void checkSupported(PlanMemory memory, ImageFormat wanted, long flags) throws Failure {
        cl_image_format[] formats = new cl_image_format[MAX_FORMATS];
        Arrays.setAll(formats, i -> new cl_image_format());
        int[] count = new int[1];
        int status =
                CL.clGetSupportedImageFormats(queue.context(), flags, wanted.kind().code, MAX_FORMATS, formats, count);
        OpenClContext.check(status, "clGetSupportedImageFormats", ExitStatus.MACHINE);
        List<String> channels = new ArrayList<>();
        for (ImageFormat.Channel channel : ImageFormat.Channel.values()) {
            if (Arrays.stream(formats, 0, Math.min(count[0], MAX_FORMATS))
                    .anyMatch(format -> format.image_channel_order == wanted.order().code
                            && format.image_channel_data_type == channel.code)) {
                channels.add(channel.name());
            }
        }
        if (!channels.contains(wanted.channel().name())) {
            String kind = wanted.kind().name().toLowerCase(Locale.ROOT) + "_t";
            throw new PlanRefused(
                    ExitStatus.MACHINE,
                    memory.place(),
                    "the device has no " + kind + " of format " + wanted + " for `" + memory.name() + "`\n"
                            + (channels.isEmpty()
                                    ? "it has none with that order; every device with images has RGBA"
                                    : "with that order it has " + String.join(", ", channels)));
        }
    }

    /** The bytes may start and end within a row, so they move as the largest boxes that they hold. */
    @Override
    public List<cl_event> transfer(boolean toDevice, long offset, ByteBuffer bytes, List<cl_event> waits)
            throws Failure {
        List<cl_event> events = new ArrayList<>();
        for (ByteBuffer rest = bytes.slice(); rest.hasRemaining(); ) {
            long pixel = (offset + rest.position()) / pixelBytes;
            long[] origin = {pixel % extent[0], pixel / extent[0] % extent[1], pixel / extent[0] / extent[1]};
            long[] region = {1, 1, 1};
            long left = rest.remaining() / pixelBytes;
            for (int axis = 0; axis < 3 && (axis == 0 || region[axis - 1] == extent[axis - 1]); axis++) {
                region[axis] = Math.min(left, extent[axis] - origin[axis]);
                left /= extent[axis];
            }
            Pointer host = Pointer.to(rest.slice());
            events.add(queue.enqueue(
                    toDevice ? "clEnqueueWriteImage" : "clEnqueueReadImage",
                    waits,
                    (q, n, list, done) -> toDevice
                            ? CL.clEnqueueWriteImage(
                                    q, image, queue.needsBlockingTransfers(), origin, region, 0, 0, host, n, list, done)
                            : CL.clEnqueueReadImage(
                                    q,
                                    image,
                                    queue.needsBlockingTransfers(),
                                    origin,
                                    region,
                                    0,
                                    0,
                                    host,
                                    n,
                                    list,
                                    done)));
            rest.position(rest.position() + (int) (region[0] * region[1] * region[2]) * pixelBytes);
        }
        return events;
    }

    @Override
    public cl_event copyTo(DeviceMemory target, List<cl_event> waits) throws Failure {
        if (target instanceof DeviceImage other) {
            return queue.enqueue(
                    "clEnqueueCopyImage",
                    waits,
                    (q, n, list, done) -> CL.clEnqueueCopyImage(
                            q, image, other.image, new long[3], new long[3], extent, n, list, done));
        }
        DeviceBuffer buffer = (DeviceBuffer) target;
        return queue.enqueue(
                "clEnqueueCopyImageToBuffer",
                waits,
                (q, n, list, done) -> CL.clEnqueueCopyImageToBuffer(
                        q, image, buffer.whole(), new long[3], extent, buffer.start(), n, list, done));
    }

    cl_event copyFrom(DeviceBuffer buffer, List<cl_event> waits) throws Failure {
        return queue.enqueue(
                "clEnqueueCopyBufferToImage",
                waits,
                (q, n, list, done) -> CL.clEnqueueCopyBufferToImage(
                        q, buffer.whole(), image, buffer.start(), new long[3], extent, n, list, done));
    }

    @Override
    public int bind(cl_kernel kernel, int index) {
        return CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(image));
    }
}
