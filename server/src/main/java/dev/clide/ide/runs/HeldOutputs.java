package dev.clide.ide.runs;

import com.google.gson.JsonObject;
import dev.clide.driver.Call;
import dev.clide.driver.Device;
import dev.clide.driver.Drivers;
import dev.clide.driver.Reply;
import dev.clide.run.RunResult;
import dev.clide.run.plan.Outcome;
import dev.clide.run.view.OutputRead;
import dev.clide.status.Failure;
import java.util.HashMap;
import java.util.Map;

/** Names the outputs that runs have left in their workers, so that an editor can read parts of them. Thread-safe. */
public final class HeldOutputs {
    private record Held(Device device, String subject, String output) {}

    private final Map<String, Held> byName = new HashMap<>();
    private long lastName;

    /** Returns a name for each output. Those of the run's last time lose theirs. */
    public synchronized Map<String, String> hold(RunResult run) {
        byName.values()
                .removeIf(held -> held.subject().equals(run.subject())
                        && held.device().id().equals(run.device().id()));
        Map<String, String> names = new HashMap<>();
        for (Outcome.Output output : run.outputs()) {
            String name = "output-" + ++lastName;
            byName.put(name, new Held(run.device(), run.subject(), output.name()));
            names.put(output.name(), name);
        }
        return names;
    }

    public JsonObject read(Drivers drivers, String name, OutputRead.View view, JsonObject query)
            throws Failure, InterruptedException {
        Held held = find(name);
        Call call = Call.toRead(held.subject(), Call.DEFAULT_TIMEOUT);
        try (Reply<JsonObject> reply = drivers.call(held.device(), new OutputRead(held.output(), view, query), call)) {
            return reply.value();
        }
    }

    private synchronized Held find(String name) throws Failure {
        Held held = byName.get(name);
        if (held == null) {
            throw Failure.request(OutputRead.GONE);
        }
        return held;
    }
}
