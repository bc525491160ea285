package dev.clide.source;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EditTest {
    private static final Path PATH = Path.of("/edited.cl");

    @ParameterizedTest
    @ValueSource(strings = {"", "xyz", "\n", "\r", "x\r\ny", "\uFEFF"})
    void anEditedFileHasTheLinesOfOneReadAfresh(String typed) {
        SourceFile file = new SourceFile(PATH, "ab\ncd\r\nef\rgh\n\r\r\n\nij");
        for (int start = 0; start <= file.text().length(); start++) {
            for (int end = start; end <= file.text().length(); end++) {
                SourceFile edited = Edit.apply(file, List.of(new Edit(file.span(start, end), typed)));
                assertThat(lineStarts(edited))
                        .as("%d to %d", start, end)
                        .isEqualTo(lineStarts(new SourceFile(PATH, edited.text())));
            }
        }
    }

    private static List<Integer> lineStarts(SourceFile file) {
        return IntStream.range(0, file.lineCount()).mapToObj(file::lineStart).toList();
    }
}
