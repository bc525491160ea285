package dev.clide.run.tune;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.project.BuildSettings;
import dev.clide.project.Define;
import dev.clide.run.Sources;
import dev.clide.run.file.RunFile;
import dev.clide.run.file.RunSpec;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Spaces from the text of a run, with no device. */
final class Spaces {
    private Spaces() {}

    static SourceFile file(String text) {
        return new SourceFile(Path.of("/no/such/folder/k.run.toml"), text);
    }

    static RunSpec spec(SourceFile file) {
        RunFile read = RunFile.read(file);
        assertThat(read.problems()).isEmpty();
        return read.runs().get(0);
    }

    static Space of(String keys, Define... over) throws Exception {
        return of(spec(file("[[run]]\n" + keys)), over);
    }

    static Space of(RunSpec spec, Define... over) throws Exception {
        BuildSettings flags = new BuildSettings(null, List.of(), List.of(over), List.of(), List.of());
        return new Space(spec, new Sources(new FileView(), flags, null), List.of());
    }

    /** Each variant's values, as in "8 2". */
    static List<String> values(Space space) {
        return IntStream.range(0, space.size())
                .mapToObj(number -> space.variant(number).defines().stream()
                        .map(Define::value)
                        .collect(Collectors.joining(" ")))
                .toList();
    }
}
