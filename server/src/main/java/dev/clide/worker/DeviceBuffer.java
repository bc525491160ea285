package dev.clide.worker;

import dev.clide.run.data.Data;
import dev.clide.run.data.Fills;
import dev.clide.run.plan.Memory;
import dev.clide.run.plan.Outcome.Overrun;
import dev.clide.status.Failure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_buffer_region;
import org.jocl.cl_event;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jspecify.annotations.Nullable;

/**
 * A buffer object or shared virtual memory. It is the middle of a larger allocation, whose ends are guard zones: a
 * small overrun lands there, harms nothing, and shows as a change to their pattern.
 */
final class DeviceBuffer implements DeviceMemory {
    /** A multiple of every device's alignment for sub-buffers. */
    static final int GUARD_BYTES = 64 << 10;

    private static final int PATTERNS = 1024;
    private static final ByteBuffer PATTERN = pattern();
    private static final ByteBuffer SEEN = ByteBuffer.allocateDirect(GUARD_BYTES);

    private final Queue queue;
    private final int index;
    private final long bytes;
    private final int guard;
    private final @Nullable Pointer shared;
    private final @Nullable cl_mem whole;
    private final @Nullable cl_mem inner;

    DeviceBuffer(Queue queue, Memory memory, int index, boolean guarded) throws Failure {
        this.queue = queue;
        this.index = index;
        bytes = memory.bytes();
        guard = guarded ? GUARD_BYTES : 0;
        long total = bytes + 2L * guard;
        long flags = flags(memory);
        if (memory.svm()) {
            Pointer allocated = CL.clSVMAlloc(queue.context(), flags, total, 0);
            if (allocated == null || allocated.getNativePointer() == 0) {
                throw Failure.machine("clSVMAlloc could not allocate " + total + " bytes for `" + memory.name() + "`");
            }
            queue.onClose(() -> CL.clSVMFree(queue.context(), allocated));
            shared = allocated;
            whole = null;
            inner = null;
        } else {
            cl_mem parent =
                    own("clCreateBuffer", status -> CL.clCreateBuffer(queue.context(), flags, total, null, status));
            cl_buffer_region middle = new cl_buffer_region(guard, bytes);
            shared = null;
            whole = parent;
            inner = !guarded
                    ? parent
                    : own(
                            "clCreateSubBuffer",
                            status -> CL.clCreateSubBuffer(
                                    parent, flags, CL.CL_BUFFER_CREATE_TYPE_REGION, middle, status));
        }
        if (guarded) {
            queue.finish(List.of(moveGuard(true, 0, guardPattern()), moveGuard(true, guard + bytes, guardPattern())));
        }
    }

    static long flags(Memory memory) {
        return switch (memory.access()) {
            case READ_ONLY -> CL.CL_MEM_READ_ONLY;
            case WRITE_ONLY -> CL.CL_MEM_WRITE_ONLY;
            case READ_WRITE -> CL.CL_MEM_READ_WRITE;
        };
    }

    private cl_mem own(String call, Queue.Creation<cl_mem> creation) throws Failure {
        cl_mem created = Queue.create(call, creation);
        queue.onClose(() -> CL.clReleaseMemObject(created));
        return created;
    }

    /** Read as any floating type, it holds modest numbers, which arithmetic on them would change. */
    private static ByteBuffer pattern() {
        ByteBuffer pattern = ByteBuffer.allocateDirect(GUARD_BYTES + 8 * PATTERNS);
        while (pattern.hasRemaining()) {
            pattern.putLong((Fills.splitMix64(0, pattern.position()) & 0x3F003F003F003F00L) | 0x80C180C180C180C1L);
        }
        return pattern;
    }

    /** Each buffer's differs, so that copying one zone to another shows too. */
    private ByteBuffer guardPattern() {
        return PATTERN.slice(8 * (index % PATTERNS), GUARD_BYTES);
    }

    List<Overrun> overruns() throws Failure {
        List<Overrun> overruns = new ArrayList<>();
        ByteBuffer expected = guardPattern();
        for (long zone : guard == 0 ? List.<Long>of() : List.of(guard + bytes, 0L)) {
            queue.finish(List.of(moveGuard(false, zone, SEEN)));
            int first = SEEN.mismatch(expected);
            if (first >= 0) {
                int last = guard - 1;
                while (SEEN.get(last) == expected.get(last)) {
                    last--;
                }
                boolean far = zone == 0 ? first < guard / 2 : last > guard / 2;
                overruns.add(new Overrun(index, zone - guard + first, zone - guard + last, far));
            }
        }
        return overruns;
    }

    private cl_event moveGuard(boolean toDevice, long offset, ByteBuffer host) throws Failure {
        return move(toDevice, whole, offset, offset, host, List.of());
    }

    @Override
    public List<cl_event> write(Data from, List<cl_event> waits) throws Failure {
        return moveAll(true, from, waits);
    }

    @Override
    public List<cl_event> read(Data into, List<cl_event> waits) throws Failure {
        return moveAll(false, into, waits);
    }

    private List<cl_event> moveAll(boolean toDevice, Data data, List<cl_event> waits) throws Failure {
        List<cl_event> events = new ArrayList<>();
        long offset = 0;
        for (ByteBuffer chunk : data.chunks()) {
            events.add(move(toDevice, inner, offset, guard + offset, chunk, waits));
            offset += chunk.remaining();
        }
        return events;
    }

    private cl_event move(
            boolean toDevice,
            @Nullable cl_mem buffer,
            long offset,
            long sharedOffset,
            ByteBuffer host,
            List<cl_event> waits)
            throws Failure {
        Pointer here = Pointer.to(host);
        long size = host.remaining();
        if (shared != null) {
            Pointer there = shared.withByteOffset(sharedOffset);
            return copyShared(toDevice ? here : there, toDevice ? there : here, size, waits);
        }
        return toDevice
                ? queue.enqueue(
                        "clEnqueueWriteBuffer",
                        waits,
                        (q, n, list, done) ->
                                CL.clEnqueueWriteBuffer(q, buffer, false, offset, size, here, n, list, done))
                : queue.enqueue(
                        "clEnqueueReadBuffer",
                        waits,
                        (q, n, list, done) ->
                                CL.clEnqueueReadBuffer(q, buffer, false, offset, size, here, n, list, done));
    }

    private cl_event copyShared(Pointer from, Pointer to, long size, List<cl_event> waits) throws Failure {
        return queue.enqueue(
                "clEnqueueSVMMemcpy",
                waits,
                (q, n, list, done) -> CL.clEnqueueSVMMemcpy(q, false, to, from, size, n, list, done));
    }

    /** The element's size is a power of two, up to 128. */
    cl_event fill(byte[] element, List<cl_event> waits) throws Failure {
        Pointer pattern = Pointer.to(element);
        return shared != null
                ? queue.enqueue(
                        "clEnqueueSVMMemFill",
                        waits,
                        (q, n, list, done) ->
                                CL.clEnqueueSVMMemFill(q, address(), pattern, element.length, bytes, n, list, done))
                : queue.enqueue(
                        "clEnqueueFillBuffer",
                        waits,
                        (q, n, list, done) ->
                                CL.clEnqueueFillBuffer(q, inner, pattern, element.length, 0, bytes, n, list, done));
    }

    @Override
    public cl_event copyTo(DeviceMemory target, List<cl_event> waits) throws Failure {
        if (target instanceof DeviceImage image) {
            return image.copyFrom(handle(), waits);
        }
        DeviceBuffer buffer = (DeviceBuffer) target;
        return shared != null
                ? copyShared(address(), buffer.address(), bytes, waits)
                : queue.enqueue(
                        "clEnqueueCopyBuffer",
                        waits,
                        (q, n, list, done) ->
                                CL.clEnqueueCopyBuffer(q, inner, buffer.inner, 0, 0, bytes, n, list, done));
    }

    @Override
    public int bind(cl_kernel kernel, int parameter) {
        return shared != null
                ? CL.clSetKernelArgSVMPointer(kernel, parameter, address())
                : CL.clSetKernelArg(kernel, parameter, Sizeof.cl_mem, Pointer.to(inner));
    }

    cl_mem handle() {
        return Objects.requireNonNull(inner);
    }

    private Pointer address() {
        return Objects.requireNonNull(shared).withByteOffset(guard);
    }
}
