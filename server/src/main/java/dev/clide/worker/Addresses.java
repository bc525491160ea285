package dev.clide.worker;

import dev.clide.driver.protocol.ProgramText;
import dev.clide.run.plan.Plan;
import dev.clide.status.Failure;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jocl.CL;
import org.jocl.Pointer;
import org.jocl.Sizeof;
import org.jocl.cl_kernel;
import org.jocl.cl_mem;
import org.jocl.cl_program;

/** Prints where each buffer lies, in among Oclgrind's reports, which give addresses and no names. */
final class Addresses {
    private static final ProgramText PROBE = new ProgramText(
            "kernel void locate(global char *buffer, global ulong *address) { *address = (ulong) buffer; }",
            Map.of(),
            List.of());

    private Addresses() {}

    static void announceIfAsked(Queue queue, List<DeviceMemory> memories) throws Failure, IOException {
        if (System.getenv(Plan.ANNOUNCE_ADDRESSES) == null
                || memories.stream().noneMatch(DeviceBuffer.class::isInstance)) {
            return;
        }
        cl_program program =
                Compiler.build(queue.context(), queue.device(), PROBE).program();
        queue.onClose(() -> CL.clReleaseProgram(program));
        cl_kernel kernel = Queue.create("clCreateKernel", status -> CL.clCreateKernel(program, "locate", status));
        queue.onClose(() -> CL.clReleaseKernel(kernel));
        cl_mem answer = Queue.create(
                "clCreateBuffer",
                status -> CL.clCreateBuffer(queue.context(), CL.CL_MEM_READ_WRITE, Sizeof.cl_ulong, null, status));
        queue.onClose(() -> CL.clReleaseMemObject(answer));
        CL.clSetKernelArg(kernel, 1, Sizeof.cl_mem, Pointer.to(answer));
        for (int index = 0; index < memories.size(); index++) {
            if (memories.get(index) instanceof DeviceBuffer buffer && buffer.bind(kernel, 0) == CL.CL_SUCCESS) {
                long[] address = new long[1];
                queue.finish(List.of(queue.enqueue(
                        "clEnqueueNDRangeKernel",
                        List.of(),
                        (q, n, waits, done) ->
                                CL.clEnqueueNDRangeKernel(q, kernel, 1, null, new long[] {1}, null, n, waits, done))));
                queue.finish(List.of(queue.enqueue(
                        "clEnqueueReadBuffer",
                        List.of(),
                        (q, n, waits, done) -> CL.clEnqueueReadBuffer(
                                q, answer, true, 0, Sizeof.cl_ulong, Pointer.to(address), n, waits, done))));
                System.err.println(Plan.ADDRESS_LINE + " " + index + " " + Long.toHexString(address[0]));
            }
        }
    }
}
