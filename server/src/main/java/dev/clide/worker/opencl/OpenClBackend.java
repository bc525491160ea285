package dev.clide.worker.opencl;

import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.clide.device.protocol.BuildRequest;
import dev.clide.run.execute.Backend;
import dev.clide.run.plan.KernelLaunch;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanMemory;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jocl.CL;
import org.jocl.cl_event;
import org.jspecify.annotations.Nullable;

/** Runs a plan's commands on a driver. */
public final class OpenClBackend implements Backend<DeviceMemory, cl_event> {
    private static final int MAX_FILL_PATTERN = 128;
    private static final ProgramCache PROGRAMS = new ProgramCache();

    private final OpenClContext session;
    private final Plan plan;
    private final ProgramCache.BuildTarget target;
    private final CommandQueue queue;

    /** By the launches' places, which their repetitions share. */
    private final Map<Integer, PreparedKernel> kernels = new HashMap<>();

    public OpenClBackend(OpenClContext session, Plan plan) throws Failure {
        this.session = session;
        this.plan = plan;
        PROGRAMS.evict();
        target = PROGRAMS.target(session, plan.options().computeUnits());
        queue = new CommandQueue(
                target.context(), target.device(), plan.options().outOfOrder(), session);
    }

    @Override
    public Capacity capacity() {
        return new Capacity(
                InfoQueries.ofDevice(target.device(), CL.CL_DEVICE_GLOBAL_MEM_SIZE),
                // OpenCL 1.0 has no sub-buffers.
                queue.version() < 110 ? 0 : InfoQueries.ofDevice(target.device(), CL.CL_DEVICE_MAX_MEM_ALLOC_SIZE),
                queue.version() < 120 ? 0 : MAX_FILL_PATTERN);
    }

    @Override
    public BuildRequest.Reply build(int program, List<KernelLaunch> launches) throws Failure, IOException {
        return PROGRAMS.build(target, plan.programs().get(program), launches)
                .built()
                .result();
    }

    @Override
    public List<String> prepare(KernelLaunch launch) throws Failure, IOException {
        ProgramCache.Kept kept = PROGRAMS.build(target, plan.programs().get(launch.program()), List.of());
        PreparedKernel kernel = new PreparedKernel(queue, kept.built().program(), launch, kept.sizes());
        kernels.put(launch.place(), kernel);
        return kernel.notes();
    }

    @Override
    public DeviceMemory allocate(PlanMemory memory, int guardBytes) throws Failure, IOException {
        if (memory.image() != null) {
            return new DeviceImage(queue, memory, memory.image());
        }
        return new DeviceBuffer(queue, memory, guardBytes);
    }

    @Override
    public List<cl_event> transfer(
            boolean toDevice, DeviceMemory memory, long offset, ByteBuffer host, List<cl_event> waits) throws Failure {
        return memory.transfer(toDevice, offset, host, waits);
    }

    @Override
    public cl_event fill(DeviceMemory buffer, byte[] element, List<cl_event> waits) throws Failure {
        return ((DeviceBuffer) buffer).fill(element, waits);
    }

    @Override
    public cl_event copy(DeviceMemory from, DeviceMemory to, List<cl_event> waits) throws Failure {
        return from.copyTo(to, waits);
    }

    @Override
    public cl_event launch(KernelLaunch launch, List<DeviceMemory> memories, List<cl_event> waits) throws Failure {
        return Objects.requireNonNull(kernels.get(launch.place())).enqueue(launch, memories, waits);
    }

    // Before OpenCL 1.2 neither takes events, and waiting for every earlier command covers them.
    @SuppressWarnings("deprecation")
    @Override
    public cl_event marker(boolean barrier, List<cl_event> waits) throws Failure {
        if (queue.version() < 120) {
            return queue.enqueue("clEnqueueMarker", List.of(), (q, n, list, done) -> {
                int status = barrier ? CL.clEnqueueBarrier(q) : CL.CL_SUCCESS;
                return status == CL.CL_SUCCESS ? CL.clEnqueueMarker(q, done) : status;
            });
        }
        return barrier
                ? queue.enqueue("clEnqueueBarrierWithWaitList", waits, CL::clEnqueueBarrierWithWaitList)
                : queue.enqueue("clEnqueueMarkerWithWaitList", waits, CL::clEnqueueMarkerWithWaitList);
    }

    @Override
    public void finish() throws Failure {
        queue.finish();
    }

    @Override
    public Times release(cl_event event, String step) throws Failure {
        return queue.release(event, step);
    }

    @Override
    public @Nullable Long hostClockOffset() {
        return HostClock.offset(session);
    }

    @Override
    public void close() {
        queue.close();
        // Some drivers print through the C library, which holds back what goes to a pipe.
        if (plan.options().prints() && !kernels.isEmpty()) {
            NativeLibrary.getInstance(Platform.C_LIBRARY_NAME)
                    .getFunction("fflush")
                    .invokeInt(new Object[] {null});
        }
    }
}
