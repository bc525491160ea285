package dev.clide.run.execute;

import dev.clide.device.protocol.RequestContext;
import dev.clide.run.data.BufferData;
import dev.clide.run.plan.GuardProbe;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.Readback;
import dev.clide.status.Failure;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/**
 * Finds reads outside a buffer by their effect: it launches again with other bytes in the guard zones. Where that changes
 * nothing, one launch is all. Outputs may also differ by chance, as sums of atomics do, so an output is blamed only if it
 * goes back and forth with the bytes every time.
 */
public final class GuardProber {
    /** An output that takes one of two values at random passes for guilty once in 4 to this power. */
    private static final int ROUNDS = 8;

    private final Plan plan;
    private final RequestContext exchange;
    private final StepExecutor<?, ?> executor;

    private GuardProber(Plan plan, RequestContext exchange, Backend<?, ?> backend) throws Failure, IOException {
        this.plan = plan;
        this.exchange = exchange;
        executor = PlanExecutor.again(plan, exchange, backend, HostData.of(exchange, plan.memories()));
    }

    /** Closes the backend. The outputs that the worker holds stay as they are. */
    public static GuardProbe.Reply answer(GuardProbe probe, RequestContext exchange, Backend<?, ?> backend)
            throws Failure, IOException {
        try (backend) {
            return new GuardProber(probe.plan(), exchange, backend).probe();
        }
    }

    private GuardProbe.Reply probe() throws Failure, IOException {
        Map<String, Long> first = new HashMap<>();
        RetainedOutputs.forEach((name, output) -> first.put(name, checksum(output.data())));
        Map<String, Long> other = launch(zone -> true);
        List<String> suspects = new ArrayList<>(other.keySet());
        suspects.removeIf(output -> areSame(output, other, first));
        Map<String, Long> usual = suspects.isEmpty() ? other : launch(zone -> false);
        suspects.removeIf(output -> areSame(output, usual, other));
        for (int turn = 0; turn < 2 * ROUNDS && !suspects.isEmpty(); turn++) {
            boolean changes = turn % 2 == 0;
            Map<String, Long> again = launch(zone -> changes);
            suspects.removeIf(output -> !areSame(output, again, changes ? other : usual));
        }
        List<GuardProbe.Zone> zones = new ArrayList<>();
        for (GuardProbe.Zone zone : suspects.isEmpty() ? List.<GuardProbe.Zone>of() : executor.guardZones()) {
            Map<String, Long> alone = launch(zone::equals);
            if (suspects.stream().anyMatch(output -> !areSame(output, alone, usual))) {
                zones.add(zone);
            }
        }
        return new GuardProbe.Reply(suspects, zones);
    }

    /** The outputs' checksums, with the other bytes in these zones. */
    private Map<String, Long> launch(Predicate<GuardProbe.Zone> changed) throws Failure, IOException {
        exchange.restartDeadline();
        DirectMemory.makeRoomFor(plan);
        executor.restore();
        executor.fillGuardZones(changed);
        executor.run(plan.steps());
        Map<String, Long> outputs = new LinkedHashMap<>();
        executor.reads().forEach((output, read) -> outputs.put(output.name(), checksum(read.data())));
        for (Readback output : plan.outputs()) {
            outputs.put(
                    output.name(), checksum(executor.download(output.memory()).data()));
        }
        return outputs;
    }

    private static long checksum(BufferData data) {
        CRC32C sum = new CRC32C();
        data.chunks().forEach(sum::update);
        return sum.getValue();
    }

    private static boolean areSame(String output, Map<String, Long> one, Map<String, Long> other) {
        return Objects.equals(one.get(output), other.get(output));
    }
}
