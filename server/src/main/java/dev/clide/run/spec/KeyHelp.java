package dev.clide.run.spec;

import dev.clide.language.semantics.type.ImageFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * What an editor shows for a key.
 *
 * @param choices the strings that the value is one of, or usually is; {@code [vars]} stands for that table's names
 */
public record KeyHelp(String description, List<String> choices) {
    static final Map<String, String[]> ROWS = Requirements.lines("keys.txt")
            .map(line -> line.split(" +\\| "))
            .collect(Collectors.toMap(row -> row[0], row -> row));

    public static KeyHelp of(SpecTables.Key key) {
        String[] row = Objects.requireNonNull(ROWS.get(key.id()), key.id());
        List<?> choices =
                switch (key.id()) {
                    case "Sampler.address" -> ArgumentSpec.ADDRESS_MODES;
                    case "Sampler.filter" -> ArgumentSpec.FILTERS;
                    case "Buffer.access", "Image.access" -> ArgumentSpec.ACCESSES;
                    case "Image.order" -> List.of(ImageFormat.Order.values());
                    case "Image.type" -> List.of(ImageFormat.Channel.values());
                    default -> row.length > 2 ? List.of(row[2].split(" ")) : List.of();
                };
        return new KeyHelp(row[1], choices.stream().map(Object::toString).toList());
    }
}
