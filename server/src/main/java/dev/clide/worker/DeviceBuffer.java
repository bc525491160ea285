package dev.clide.worker;

import dev.clide.run.data.Data;
import dev.clide.run.data.Fills;
import dev.clide.run.plan.Memory;
import dev.clide.run.plan.Outcome.Overrun;
import dev.clide.status.Failure;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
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
    private final cl_mem whole;
    private final cl_mem inner;

    DeviceBuffer(Queue queue, Memory memory, int index, boolean guarded) throws Failure {
        this.queue = queue;
        this.index = index;
        bytes = memory.bytes();
        guard = guarded ? GUARD_BYTES : 0;
        long total = bytes + 2L * guard;
        long flags = flags(memory);
        Pointer storage = memory.svm() ? allocateShared(memory, total) : null;
        shared = storage;
        // JOCL's SVM commands drop offsets and host addresses, so commands go through a buffer over the same storage.
        long placed = flags | (storage == null ? 0 : CL.CL_MEM_USE_HOST_PTR);
        cl_mem parent =
                own("clCreateBuffer", status -> CL.clCreateBuffer(queue.context(), placed, total, storage, status));
        cl_buffer_region middle = new cl_buffer_region(guard, bytes);
        whole = parent;
        inner = !guarded
                ? parent
                : own(
                        "clCreateSubBuffer",
                        status -> CL.clCreateSubBuffer(parent, flags, CL.CL_BUFFER_CREATE_TYPE_REGION, middle, status));
        if (guarded) {
            queue.finish(List.of(moveGuard(true, 0, guardPattern()), moveGuard(true, guard + bytes, guardPattern())));
        }
    }

    private Pointer allocateShared(Memory memory, long total) throws Failure {
        Pointer allocated = CL.clSVMAlloc(queue.context(), flags(memory), total, 0);
        if (allocated == null || allocated.getNativePointer() == 0) {
            throw Failure.machine("clSVMAlloc could not allocate " + total + " bytes for `" + memory.name() + "`");
        }
        queue.onClose(() -> CL.clSVMFree(queue.context(), allocated));
        return allocated;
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
        return move(toDevice, whole, offset, host, List.of());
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
            events.add(move(toDevice, inner, offset, chunk, waits));
            offset += chunk.remaining();
        }
        return events;
    }

    private cl_event move(boolean toDevice, cl_mem buffer, long offset, ByteBuffer host, List<cl_event> waits)
            throws Failure {
        Pointer here = Pointer.to(host);
        long size = host.remaining();
        return toDevice
                ? queue.enqueue(
                        "clEnqueueWriteBuffer",
                        waits,
                        (q, n, list, done) ->
                                CL.clEnqueueWriteBuffer(q, buffer, queue.blocks(), offset, size, here, n, list, done))
                : queue.enqueue(
                        "clEnqueueReadBuffer",
                        waits,
                        (q, n, list, done) ->
                                CL.clEnqueueReadBuffer(q, buffer, queue.blocks(), offset, size, here, n, list, done));
    }

    /** The element's size is a power of two, up to 128. */
    cl_event fill(byte[] element, List<cl_event> waits) throws Failure {
        Pointer pattern = Pointer.to(element);
        return queue.enqueue(
                "clEnqueueFillBuffer",
                waits,
                (q, n, list, done) ->
                        CL.clEnqueueFillBuffer(q, inner, pattern, element.length, 0, bytes, n, list, done));
    }

    @Override
    public cl_event copyTo(DeviceMemory target, List<cl_event> waits) throws Failure {
        if (target instanceof DeviceImage image) {
            return image.copyFrom(this, waits);
        }
        cl_mem to = ((DeviceBuffer) target).inner;
        return queue.enqueue(
                "clEnqueueCopyBuffer",
                waits,
                (q, n, list, done) -> CL.clEnqueueCopyBuffer(q, inner, to, 0, 0, bytes, n, list, done));
    }

    @Override
    public int bind(cl_kernel kernel, int parameter) {
        return shared != null
                ? CL.clSetKernelArgSVMPointer(kernel, parameter, shared.withByteOffset(guard))
                : CL.clSetKernelArg(kernel, parameter, Sizeof.cl_mem, Pointer.to(inner));
    }

    /** With its guard zones. PoCL 3.1 crashes when it copies between an image and a sub-buffer. */
    cl_mem whole() {
        return whole;
    }

    /** Where its contents start in {@link #whole}. */
    long start() {
        return guard;
    }
}
