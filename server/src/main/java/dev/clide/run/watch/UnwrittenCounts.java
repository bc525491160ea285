package dev.clide.run.watch;

import dev.clide.device.DeviceService;
import dev.clide.device.driver.Device;
import dev.clide.device.pool.CallOptions;
import dev.clide.device.pool.WorkerReply;
import dev.clide.run.data.UnwrittenElements;
import dev.clide.run.plan.KernelOutputs;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.WriteProbe;
import dev.clide.run.prepare.AnalyzedSource;
import dev.clide.run.prepare.ParameterUses;
import dev.clide.status.Failure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Counts the elements of a device's outputs that no work-item wrote, in the cheapest way that is exact. */
record UnwrittenCounts(DeviceService drivers, Device device, Plan plan, List<AnalyzedSource> sources) {
    /**
     * By name, without the outputs for which no way is.
     *
     * @param simulated the simulator's counts, if it saw the whole run
     * @param mayLaunch whether the device may be asked, through {@code call}
     */
    Map<String, UnwrittenElements> of(
            PlanOutcome.Results results, Map<String, UnwrittenElements> simulated, boolean mayLaunch, CallOptions call)
            throws InterruptedException {
        Map<String, Long> unchanged = new HashMap<>();
        results.outputs()
                .forEach(output ->
                        unchanged.put(output.name(), output.statistics().unchanged()));
        Map<String, UnwrittenElements> counts = new HashMap<>();
        List<Readback> open = new ArrayList<>();
        for (Readback output : KernelOutputs.of(plan)) {
            long lanes = plan.memories().get(output.memory()).element().lanes().size();
            long atMost = unchanged.getOrDefault(output.name(), 0L) / lanes;
            UnwrittenElements seen = atMost == 0 ? UnwrittenElements.NONE : simulated.get(output.name());
            // The device may have taken another way, as where it rounds otherwise.
            if (seen != null && seen.count() <= atMost) {
                counts.put(output.name(), seen);
            } else if (mayLaunch && isNeverRead(output.memory())) {
                open.add(output);
            }
        }
        if (!open.isEmpty()) {
            try (WorkerReply<WriteProbe.Reply> reply = drivers.call(device, new WriteProbe(plan, open), call)) {
                counts.putAll(reply.value().unwritten());
            } catch (Failure uncounted) {
                // The run's results stand without these counts.
            }
        }
        return counts;
    }

    /** Only then can its first contents be changed without changing what the kernels do. */
    private boolean isNeverRead(int memory) {
        return !KernelOutputs.isCopied(plan, memory)
                && KernelOutputs.launches(plan).stream()
                        .noneMatch(launch -> ParameterUses.mayRead(launch, memory, sources));
    }
}
