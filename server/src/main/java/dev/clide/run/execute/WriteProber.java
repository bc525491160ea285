package dev.clide.run.execute;

import dev.clide.device.protocol.RequestContext;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.ElementRegion;
import dev.clide.run.data.UnwrittenElements;
import dev.clide.run.plan.KernelOutputs;
import dev.clide.run.plan.Plan;
import dev.clide.run.plan.Readback;
import dev.clide.run.plan.WriteProbe;
import dev.clide.run.view.RetainedOutput;
import dev.clide.status.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tells an element that was not written from one that was written with the value it had. It launches again with every
 * bit of the outputs flipped beforehand: a byte that is written ends the same both times, and any other as it began.
 */
public final class WriteProber {
    private static final long LOW_BITS = 0x0101010101010101L;

    private WriteProber() {}

    /** Closes the backend. The outputs that the worker holds stay as they are. */
    public static WriteProbe.Reply answer(WriteProbe probe, RequestContext exchange, Backend<?, ?> backend)
            throws Failure, IOException {
        Plan plan = probe.plan();
        try (backend) {
            DirectMemory.makeRoomFor(plan);
            HostData host = HostData.of(exchange, plan.memories());
            probe.outputs().stream().map(Readback::memory).distinct().forEach(memory -> flip(host.input(memory)));
            StepExecutor<?, ?> executor = PlanExecutor.again(plan, exchange, backend, host);
            executor.run(plan.steps());
            Map<String, UnwrittenElements> unwritten = new LinkedHashMap<>();
            for (Readback output : probe.outputs()) {
                RetainedOutput first = RetainedOutputs.get(output.name());
                UnwrittenElements found = first == null
                        ? null
                        : compare(
                                first.data(),
                                executor.download(output.memory()).data(),
                                host.input(output.memory()),
                                KernelOutputs.grid(plan, output));
                if (found != null) {
                    unwritten.put(output.name(), found);
                }
            }
            return new WriteProbe.Reply(unwritten);
        }
    }

    private static void flip(BufferData data) {
        for (ByteBuffer chunk : data.chunks()) {
            int at = 0;
            for (; at + Long.BYTES <= chunk.limit(); at += Long.BYTES) {
                chunk.putLong(at, ~chunk.getLong(at));
            }
            for (; at < chunk.limit(); at++) {
                chunk.put(at, (byte) ~chunk.get(at));
            }
        }
    }

    /** Null if the two launches wrote different things. */
    private static @Nullable UnwrittenElements compare(
            BufferData first, BufferData second, BufferData flipped, List<Long> grid) {
        ElementRegion.Builder unwritten = new ElementRegion.Builder(grid);
        long lane = 0;
        for (long element = 0; element < first.length(); element++) {
            boolean untouched = true;
            for (int within = 0; within < first.lanesPerElement(); within++, lane++) {
                long differing = first.bits(lane) ^ second.bits(lane);
                boolean wholeBytes = (differing & LOW_BITS) * 0xFF == differing;
                if (differing != 0 && (!wholeBytes || ((second.bits(lane) ^ flipped.bits(lane)) & differing) != 0)) {
                    return null;
                }
                untouched &=
                        Long.bitCount(differing) == Byte.SIZE * first.type(lane).bytes();
            }
            if (untouched) {
                unwritten.add(element);
            }
        }
        return UnwrittenElements.of(unwritten);
    }
}
