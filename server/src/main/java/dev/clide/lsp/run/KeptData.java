package dev.clide.lsp.run;

import dev.clide.ide.runs.OutputHandles;
import dev.clide.report.Inline;
import dev.clide.report.run.OutputJson;
import dev.clide.run.RunResult;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.plan.KernelOutputs;
import dev.clide.run.plan.PlanMemory;
import dev.clide.run.plan.PlanOutcome;
import dev.clide.run.planning.PlannedRun;
import dev.clide.run.view.RetainedInputs;
import dev.clide.run.view.RetainedOutput;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run has left in its worker for an editor to read, by the names of the buffers and images. */
record KeptData(Map<String, KeptOutput> outputs, Map<String, KeptInput> inputs) {
    private static final KeptData NONE = new KeptData(Map.of(), Map.of());

    /**
     * @param data the name by which to read it
     * @param width the elements in a row, if it has rows
     */
    record ReadHandle(
            String data, List<String> laneNames, @Nullable Long width) {}

    record KeptOutput(@Inline OutputJson output, @Inline ReadHandle readable) {}

    /** @param picture whether it was read from one */
    record KeptInput(
            String type,
            long length,
            boolean picture,
            @Inline ReadHandle readable) {}

    /** A run that gave nothing, as one that did not build, leaves the last one's data readable. */
    static KeptData of(RunResult run, OutputHandles handles) {
        PlannedRun plan = run.plan();
        if (plan == null || run.results() == null) {
            return NONE;
        }
        KeptData kept = new KeptData(new LinkedHashMap<>(), new LinkedHashMap<>());
        for (PlanOutcome.Output output : run.outputs()) {
            List<Long> grid = plan.outputs().stream()
                    .filter(read -> read.name().equals(output.name()))
                    .map(read -> KernelOutputs.grid(plan.memories(), plan.steps(), read.memory()))
                    .findFirst()
                    .orElse(output.shape().size());
            String data = handles.register(run, output.name(), grid);
            kept.outputs.put(
                    output.name(),
                    new KeptOutput(OutputJson.of(output), readable(data, output.element(), output.shape(), grid)));
        }
        for (int index : RetainedInputs.among(plan.memories())) {
            PlanMemory memory = plan.memories().get(index);
            List<Long> grid = KernelOutputs.grid(plan.memories(), plan.steps(), index);
            String data = handles.register(run, RetainedInputs.key(index), grid);
            boolean picture = memory.isFromPicture();
            kept.inputs.put(
                    memory.name(),
                    new KeptInput(
                            memory.element().name(),
                            memory.shape().length(),
                            picture,
                            readable(data, memory.element(), memory.shape(), grid)));
        }
        return kept;
    }

    private static ReadHandle readable(String data, ElementLayout element, BufferShape shape, List<Long> grid) {
        return new ReadHandle(data, laneNames(element.lanes(), shape.order()), grid.size() > 1 ? grid.get(0) : null);
    }

    private static List<String> laneNames(List<ElementLayout.Lane> lanes, String order) {
        if (order.length() == lanes.size() && order.matches("[RGBA]+")) {
            return order.chars().mapToObj(Character::toString).toList();
        }
        return lanes.stream()
                .limit(RetainedOutput.MAX_LANES)
                .map(lane -> lane.path().replaceFirst("^\\.", ""))
                .toList();
    }
}
