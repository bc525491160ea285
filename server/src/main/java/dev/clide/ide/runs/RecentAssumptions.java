package dev.clide.ide.runs;

import dev.clide.driver.Device;
import dev.clide.driver.Program;
import dev.clide.driver.protocol.ProgramText;
import dev.clide.run.planning.Assumer;
import dev.clide.run.planning.Assumption;
import dev.clide.run.planning.Given;
import dev.clide.source.FileView;
import dev.clide.status.Failure;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Inference may take seconds, so an unchanged kernel gets its last answer. Thread-safe. */
final class RecentAssumptions {
    private static final int KEPT = 8;

    private record Question(
            ProgramText program, Given given, @Nullable Device device) {}

    private final Map<Question, List<Assumption>> answers =
            Collections.synchronizedMap(new LinkedHashMap<>(16, 0.75f, true) {
                @Override
                protected boolean removeEldestEntry(Map.Entry<Question, List<Assumption>> eldest) {
                    return size() > KEPT;
                }
            });

    Assumer before(Assumer assumer, FileView files) {
        return (given, analysis, device) -> {
            Question question;
            try {
                question = new Question(
                        Program.of(analysis.preprocessed(), analysis.settings(), files)
                                .text(),
                        given,
                        device);
            } catch (Failure leftForTheRunToReport) {
                return assumer.assume(given, analysis, device);
            }
            List<Assumption> answer = answers.get(question);
            if (answer == null) {
                answer = assumer.assume(given, analysis, device);
                answers.put(question, answer);
            }
            return answer;
        };
    }
}
