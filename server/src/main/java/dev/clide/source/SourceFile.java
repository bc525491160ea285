package dev.clide.source;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One immutable version of a file's text. Offsets count UTF-16 units. Two versions of a file are different objects
 * with the same path.
 *
 * <p>Where the program lies in string literals, the text and all offsets are still the host file's, so that positions
 * need no translation. Only the lexer and the drivers look through the {@link #embedding}.
 */
public final class SourceFile {
    private final Path path;
    private final String text;
    private final @Nullable Embedding embedding;
    private final SourceFile program;
    private final Map<Class<?>, Object> derived = new ConcurrentHashMap<>();
    private volatile int @Nullable [] lineStarts;

    /** @param saved as decoded from the disk or sent by an editor. A byte order mark is no part of the text */
    public SourceFile(Path path, String saved) {
        this.path = path;
        text = saved.startsWith("\uFEFF") ? saved.substring(1) : saved;
        embedding = RawStringWrapper.of(text);
        program = embedding == null ? this : new SourceFile(path, embedding.text(), null);
    }

    private SourceFile(Path path, String text, @Nullable Embedding embedding) {
        this.path = path;
        this.text = text;
        this.embedding = embedding;
        program = embedding == null ? this : new SourceFile(path, embedding.text(), null);
    }

    /** The same text, read as one of the programs in it. */
    public SourceFile withEmbedding(Embedding chosen) {
        SourceFile view = new SourceFile(path, text, chosen);
        view.lineStarts = lineStarts();
        return view;
    }

    /** Keeps what a later layer makes of this version, for as long as this version is in use. */
    public <T> T derived(Class<T> kind, Supplier<T> make) {
        return kind.cast(derived.computeIfAbsent(kind, unused -> make.get()));
    }

    /** Null if the whole text is the program. */
    public @Nullable Embedding embedding() {
        return embedding;
    }

    /** What a compiler reads: this file, or the value of the literals that hold the program. */
    public SourceFile program() {
        return program;
    }

    /** Where a range of {@link #program} was typed. */
    public Span spanOfProgram(int start, int end) {
        if (embedding == null) {
            return span(start, end);
        }
        int hostStart = embedding.hostStart(start);
        return span(hostStart, Math.max(hostStart, embedding.hostEnd(end)));
    }

    /** The offset in {@link #program} of one in this file. */
    public int programOffset(int offset) {
        return offset >= text.length() ? program.text.length() : embedding == null ? offset : embedding.indexOf(offset);
    }

    /** Absolute and normalised, except for text that lives in no file, such as {@code <command line>}. */
    public Path path() {
        return path;
    }

    public String text() {
        return text;
    }

    public String name() {
        return String.valueOf(path.getFileName());
    }

    public boolean isSameFile(SourceFile other) {
        return this == other || path.equals(other.path);
    }

    public Span span(int start, int end) {
        return new Span(this, start, end);
    }

    public int lineCount() {
        return lineStarts().length;
    }

    /** The line, from 0, that holds an offset. */
    public int lineOf(int offset) {
        int found = Arrays.binarySearch(lineStarts(), offset);
        return found >= 0 ? found : Math.max(0, -found - 2);
    }

    public int lineStart(int line) {
        int[] starts = lineStarts();
        return line < starts.length ? starts[Math.max(0, line)] : text.length();
    }

    /** Where a line's text ends, before its line break. */
    public int lineEnd(int line) {
        int start = lineStart(line);
        int end = lineStart(line + 1);
        while (end > start && (text.charAt(end - 1) == '\n' || text.charAt(end - 1) == '\r')) {
            end--;
        }
        return end;
    }

    /** The line break that the file uses. */
    public String newline() {
        return text.contains("\r\n") ? "\r\n" : "\n";
    }

    public String lineText(int line) {
        return text.substring(lineStart(line), lineEnd(line));
    }

    /** The offset of a line and UTF-16 column, both from 0. A position past an end moves to that end. */
    public int offsetOf(int line, int utf16Column) {
        int start = lineStart(line);
        return start + Math.max(0, Math.min(utf16Column, lineEnd(line) - start));
    }

    /** The column from 0 in UTF-16 units, as editors count. */
    public int utf16Column(int offset) {
        return Math.max(0, offset - lineStart(lineOf(offset)));
    }

    /** The column from 0 in code points, as reports count. */
    public int codePointColumn(int offset) {
        int start = lineStart(lineOf(offset));
        return text.codePointCount(start, Math.max(start, Math.min(offset, text.length())));
    }

    /** Spares a keystroke the search of the whole text for line breaks. */
    void carryLinesOver(SourceFile before, Edit edit) {
        int start = edit.span().start();
        int growth = edit.text().length() - (edit.span().end() - start);
        // An edit at the very start may bring a byte order mark, and one after a CR may join it to an LF.
        int line = before.lineOf(start);
        if ((start == before.lineStart(line) && (start == 0 || before.text.charAt(start - 1) == '\r'))
                || edit.span().end() > before.lineEnd(line)
                || edit.text().contains("\n")
                || edit.text().contains("\r")) {
            return;
        }
        int[] starts = before.lineStarts().clone();
        for (int later = line + 1; later < starts.length; later++) {
            starts[later] += growth;
        }
        lineStarts = starts;
    }

    private int[] lineStarts() {
        int[] starts = lineStarts;
        if (starts == null) {
            starts = findLineStarts(text);
            lineStarts = starts;
        }
        return starts;
    }

    private static int[] findLineStarts(String text) {
        int[] starts = new int[text.length() / 32 + 2];
        int count = 1;
        // indexOf is an intrinsic, so this is quick even before the JIT has seen it.
        int feed = text.indexOf('\n');
        int carriage = text.indexOf('\r');
        while (feed >= 0 || carriage >= 0) {
            boolean loneCarriage = carriage >= 0 && (feed < 0 || carriage < feed - 1);
            int next = (loneCarriage ? carriage : feed) + 1;
            if (count == starts.length) {
                starts = Arrays.copyOf(starts, count * 2);
            }
            starts[count++] = next;
            feed = feed >= 0 && feed < next ? text.indexOf('\n', next) : feed;
            carriage = carriage >= 0 && carriage < next ? text.indexOf('\r', next) : carriage;
        }
        return Arrays.copyOf(starts, count);
    }

    @Override
    public String toString() {
        return path.toString();
    }
}
