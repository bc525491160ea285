package dev.clide.testing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.clide.ide.cursor.Cursor;
import dev.clide.project.BuildSettings;
import dev.clide.semantics.Analysis;
import dev.clide.semantics.builtin.Target;
import dev.clide.source.FileView;
import dev.clide.source.SourceFile;
import java.nio.file.Path;

/** A few lines of source in which {@code ‸} marks a cursor, analysed. */
public record Marked(Analysis analysis, int offset) {
    public static final String MARK = "‸";
    public static final Path PATH = Path.of("/project/main.cl").toAbsolutePath();

    public static Marked of(String source) {
        return of(source, Target.generic(120));
    }

    public static Marked of(String source, Target target) {
        return of(new SourceFile(PATH, source), target, BuildSettings.NONE);
    }

    public static Marked of(SourceFile marked, Target target, BuildSettings settings) {
        assertThat(marked.text()).contains(MARK);
        SourceFile file = new SourceFile(marked.path(), marked.text().replace(MARK, ""));
        return new Marked(
                Analysis.of(file, settings, target, new FileView(), null),
                marked.text().indexOf(MARK));
    }

    public Cursor cursor() {
        return Cursor.at(analysis, analysis.main(), offset);
    }
}
