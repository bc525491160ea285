package dev.clide.worker;

import dev.clide.run.data.Data;
import dev.clide.run.data.Shape;
import dev.clide.run.data.Tolerance;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The outputs of this worker's last run, by name, from which an editor's view reads what it shows. */
final class KeptOutputs {
    record Kept(Data actual, Shape shape, @Nullable Data expected, Tolerance tolerance) {}

    private static final Map<String, Kept> OUTPUTS = new HashMap<>();

    private KeptOutputs() {}

    static @Nullable Kept get(String output) {
        return OUTPUTS.get(output);
    }

    static void put(String output, Kept kept) {
        OUTPUTS.put(output, kept);
    }

    static void clear() {
        OUTPUTS.clear();
    }
}
