package dev.clide.ide.runs;

import dev.clide.device.driver.Device;
import dev.clide.device.program.DriverProgram;
import dev.clide.device.protocol.ProgramText;
import dev.clide.run.infer.Inference;
import dev.clide.run.infer.InferenceStrategy;
import dev.clide.run.planning.PartialLaunch;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Inference may take seconds, so an unchanged kernel gets its last answer. Thread-safe. */
final class InferenceCache {
    private static final int KEPT = 8;

    private record CacheKey(
            ProgramText program,
            PartialLaunch given,
            @Nullable Device device) {}

    private final Map<CacheKey, Inference> answers = Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
        @Override
        protected boolean removeEldestEntry(Map.Entry<CacheKey, Inference> eldest) {
            return size() > KEPT;
        }
    });

    InferenceStrategy caching(InferenceStrategy strategy, FileView files) {
        return (given, analysis, device) -> {
            CacheKey key;
            try {
                key = new CacheKey(
                        DriverProgram.of(analysis.preprocessed(), analysis.settings(), files)
                                .text(),
                        given,
                        device);
            } catch (Failure leftForTheRunToReport) {
                return strategy.infer(given, analysis, device);
            }
            Inference answer = answers.get(key);
            if (answer == null) {
                answer = strategy.infer(given, analysis, device);
                answers.put(key, answer);
            }
            return answer;
        };
    }
}
