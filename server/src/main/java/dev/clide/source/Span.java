package dev.clide.source;

/** A stretch of a file; the end is exclusive. Spans in two versions of one file are equal if their offsets are. */
public record Span(SourceFile file, int start, int end) {
    public String text() {
        return file.text().substring(start, end);
    }

    /** The first line, from 0. */
    public int line() {
        return file.lineOf(start);
    }

    /** Whether a cursor at this place touches the span; a cursor just after it does. */
    public boolean touches(SourceFile other, int offset) {
        return start <= offset && offset <= end && file.isSameFile(other);
    }

    public boolean contains(Span other) {
        return start <= other.start && other.end <= end && file.isSameFile(other.file);
    }

    /** From this span's start to the other's end, or just this span if the other does not follow it. */
    public Span to(Span other) {
        return file.isSameFile(other.file) && other.end >= end ? new Span(other.file, start, other.end) : this;
    }

    @Override
    public boolean equals(Object object) {
        return object instanceof Span other && start == other.start && end == other.end && file.isSameFile(other.file);
    }

    @Override
    public int hashCode() {
        return (file.path().hashCode() * 31 + start) * 31 + end;
    }

    @Override
    public String toString() {
        return file.name() + ":" + (line() + 1) + ":" + (file.codePointColumn(start) + 1);
    }
}
