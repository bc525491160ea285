package dev.clide.driver.protocol;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * All that a compiler needs.
 *
 * @param source what {@code clCreateProgramWithSource} gets
 * @param headers the files that it includes, by plain ASCII names
 * @param options words without white space
 */
public record ProgramText(String source, Map<String, String> headers, List<String> options) {
    public ProgramText withOptions(String... more) {
        List<String> all = new ArrayList<>(options);
        all.addAll(List.of(more));
        return new ProgramText(source, headers, all);
    }
}
