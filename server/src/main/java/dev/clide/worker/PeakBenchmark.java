package dev.clide.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.device.protocol.ProgramText;
import dev.clide.run.execute.Backend.Times;
import dev.clide.run.plan.DevicePeak;
import dev.clide.status.ExitStatus;
import dev.clide.status.Failure;
import dev.clide.worker.opencl.CommandQueue;
import dev.clide.worker.opencl.InfoQueries;
import dev.clide.worker.opencl.OpenClContext;
import dev.clide.worker.opencl.ProgramBuilder;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_device_id;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;

/** Finds a device's peak with the kernels of {@code peak.cl}, each at its best of several launches. */
final class PeakBenchmark {
    private static final int LAUNCHES = 5;
    private static final long LONG_ENOUGH_NS = 10_000_000;
    private static final int OPERATIONS_PER_ROUND = 2 * 12 * 8;
    private static final int MOST_ROUNDS = 1 << 20;

    private final CommandQueue queue;
    private final cl_program program;
    private final long bytes;
    private final List<cl_mem> buffers;

    static DevicePeak measure(OpenClContext session) throws Failure, IOException {
        cl_device_id device = session.device();
        int width = (int) Math.max(1, InfoQueries.ofDevice(device, CL.CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT));
        String source;
        try (InputStream in = Objects.requireNonNull(PeakBenchmark.class.getResourceAsStream("peak.cl"))) {
            source = new String(in.readAllBytes(), UTF_8);
        }
        List<String> options = List.of("-DVECTOR=float" + (width == 1 ? "" : width), "-cl-mad-enable");
        ProgramBuilder.Built built =
                ProgramBuilder.build(session.context(), device, new ProgramText(source, Map.of(), options));
        try (CommandQueue queue = new CommandQueue(session.context(), device, false, session)) {
            queue.onClose(() -> CL.clReleaseProgram(built.program()));
            OpenClContext.check(built.result().status(), "clBuildProgram", ExitStatus.MACHINE);
            PeakBenchmark benchmark = new PeakBenchmark(queue, built.program());
            return new DevicePeak(benchmark.bandwidth(), benchmark.arithmetic(width));
        }
    }

    private PeakBenchmark(CommandQueue queue, cl_program program) throws Failure {
        this.queue = queue;
        this.program = program;
        long room = Math.min(
                InfoQueries.ofDevice(queue.device(), CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                InfoQueries.ofDevice(queue.device(), CL.CL_DEVICE_GLOBAL_MEM_SIZE) / 8);
        bytes = Long.highestOneBit(Math.min(room, isCpu() ? 128L << 20 : 1L << 30));
        buffers = List.of(bufferOfOnes(), bufferOfOnes());
    }

    private boolean isCpu() {
        return (InfoQueries.ofDevice(queue.device(), CL.CL_DEVICE_TYPE) & CL.CL_DEVICE_TYPE_CPU) != 0;
    }

    private cl_mem bufferOfOnes() throws Failure {
        cl_mem buffer = CommandQueue.create(
                "clCreateBuffer",
                status -> CL.clCreateBuffer(queue.context(), CL.CL_MEM_READ_WRITE, bytes, null, status));
        queue.onClose(() -> CL.clReleaseMemObject(buffer));
        // OpenCL 1.1 cannot fill a buffer.
        float[] ones = new float[(int) Math.min(bytes, 16 << 20) / Sizeof.cl_float];
        Arrays.fill(ones, 1);
        long size = (long) ones.length * Sizeof.cl_float;
        for (long done = 0; done < bytes; done += size) {
            long offset = done;
            queue.run(
                    "clEnqueueWriteBuffer",
                    (q, n, list, event) ->
                            CL.clEnqueueWriteBuffer(q, buffer, true, offset, size, Pointer.to(ones), n, list, event));
        }
        return buffer;
    }

    private double bandwidth() throws Failure {
        double best = 0;
        for (String name : List.of("copy", "update", "load")) {
            double moved = (double) bytes * (name.equals("update") ? 3 : 2);
            best = Math.max(best, moved * 1e9 / (double) bestTimeNs(kernel(name), bytes / Sizeof.cl_float4, LAUNCHES));
        }
        return best;
    }

    private double arithmetic(int width) throws Failure {
        cl_kernel kernel = kernel("arithmetic");
        long items = Math.min(
                InfoQueries.ofDevice(queue.device(), CL.CL_DEVICE_MAX_COMPUTE_UNITS) * (isCpu() ? 4096 : 16_384),
                bytes / Sizeof.cl_float / width);
        int rounds = 4;
        do {
            rounds *= 2;
            OpenClContext.check(
                    CL.clSetKernelArg(kernel, 2, Sizeof.cl_uint, Pointer.to(new int[] {rounds})),
                    "clSetKernelArg",
                    ExitStatus.MACHINE);
        } while (bestTimeNs(kernel, items, 2) < LONG_ENOUGH_NS && rounds < MOST_ROUNDS);
        return (double) items
                * width
                * rounds
                * OPERATIONS_PER_ROUND
                * 1e9
                / (double) bestTimeNs(kernel, items, LAUNCHES);
    }

    private cl_kernel kernel(String name) throws Failure {
        cl_kernel kernel = CommandQueue.create("clCreateKernel", status -> CL.clCreateKernel(program, name, status));
        queue.onClose(() -> CL.clReleaseKernel(kernel));
        for (int index = 0; index < buffers.size(); index++) {
            int status = CL.clSetKernelArg(kernel, index, Sizeof.cl_mem, Pointer.to(buffers.get(index)));
            OpenClContext.check(status, "clSetKernelArg", ExitStatus.MACHINE);
        }
        return kernel;
    }

    private long bestTimeNs(cl_kernel kernel, long items, int launches) throws Failure {
        long best = Long.MAX_VALUE;
        for (int launch = 0; launch < launches; launch++) {
            Times times = queue.runOnce(kernel, items);
            best = Math.min(best, times.start() == 0 ? 0 : times.end() - times.start());
        }
        if (best == 0) {
            throw Failure.machine("the device reports no times");
        }
        return best;
    }
}
