package dev.clide.run.format;

import static java.util.Map.entry;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.BufferData;
import dev.clide.run.data.BufferShape;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.expr.BadValue;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A file of data, whose extension names its format. Every fault is a {@link BadValue} that names the file. */
public record DataFile(Path path, ReadOptions options) {
    private static final List<Map.Entry<List<String>, DataFormat>> FORMATS = List.of(
            entry(List.of("npy"), new NpyFormat()),
            entry(List.of("npz"), new NpzFormat()),
            entry(List.of("csv", "txt"), new CsvFormat(',')),
            entry(List.of("tsv"), new CsvFormat('\t')),
            entry(List.of("png"), new PngFormat()),
            entry(List.of("jpg", "jpeg", "tif", "tiff", "bmp"), new PictureFormat()),
            entry(List.of("pbm", "pgm", "ppm", "pnm"), new NetpbmFormat()),
            entry(List.of("bin", "raw", "dat"), new RawFormat()));

    /** The type of a file's numbers and, for an array, its extents with the slowest first. */
    public record Stored(Scalar lane, List<Long> extents) {}

    public DataFile(Path path) {
        this(path, ReadOptions.NONE);
    }

    /**
     * The shape of the file's contents as elements of this type, without reading more than it takes to learn it.
     *
     * @param declared the shape that the run gives them, if any. The caller compares the lengths
     */
    public BufferShape readShape(
            ElementLayout element, String order, @Nullable BufferShape declared, Consumer<String> notes) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw errorNamingFile(new BadValue("is not a plain file"));
        }
        DataFormat format = format();
        long lanes = declared == null ? 0 : declared.length() * element.lanes().size();
        DataFormat.Request request = new DataFormat.Request(
                element, order, lanes, options, note -> notes.accept(path.getFileName() + ": " + note));
        try {
            List<Long> extents = format.measure(path, request);
            BufferShape shape = ShapeMatcher.inElements(extents, element, order);
            if (declared != null && declared.length() == shape.length()) {
                ShapeMatcher.checkArrangement(extents, element, declared);
            }
            return shape;
        } catch (IOException | BadValue fault) {
            throw errorNamingFile(fault);
        }
    }

    /** Reads this file's format from a path that has its bytes, such as its copy on another machine. */
    public void readFrom(Path copy, BufferData data, BufferShape shape) {
        try {
            format().read(
                            copy,
                            new DataFormat.Request(data.element(), shape.order(), data.size(), options, note -> {}),
                            data);
        } catch (IOException | BadValue fault) {
            throw errorNamingFile(fault);
        }
    }

    /** Which keys of {@link ReadOptions} its format obeys. */
    public List<String> keys() {
        return format().keys();
    }

    public void checkWritable(ElementLayout element, BufferShape shape) {
        DataFormat.Writable format = writable();
        try {
            if (Files.isDirectory(path)) {
                throw new BadValue("is a folder");
            }
            format.checkWritable(element, shape);
        } catch (BadValue fault) {
            throw errorNamingFile(fault);
        }
    }

    /** Writes this file's format to another path, from which a finished file can be moved into place. */
    public void writeTo(Path draft, BufferData data, BufferShape shape) {
        try {
            writable().write(draft, data, shape);
        } catch (IOException fault) {
            throw errorNamingFile(fault);
        }
    }

    /** Null where its numbers have no one type, and for a file with a fault, which measuring it reports. */
    public @Nullable Stored stored() {
        try {
            return Files.isRegularFile(path) ? format().stored(path, options) : null;
        } catch (IOException | BadValue fault) {
            return null;
        }
    }

    public boolean isPicture() {
        return find() instanceof PictureFormat;
    }

    /** Whether what is written reads back the same. */
    public boolean isExactFor(ElementLayout element) {
        return !(find() instanceof PngFormat) || !element.scalar().isFloating();
    }

    private @Nullable DataFormat find() {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        for (Map.Entry<List<String>, DataFormat> row : FORMATS) {
            if (row.getKey().contains(name.substring(name.lastIndexOf('.') + 1))) {
                return row.getValue();
            }
        }
        return null;
    }

    private DataFormat format() {
        DataFormat format = find();
        if (format == null) {
            throw errorNamingFile(
                    new BadValue("has no extension that names a format\nuse one of " + extensions(any -> true)));
        }
        return format;
    }

    private DataFormat.Writable writable() {
        if (find() instanceof DataFormat.Writable format) {
            return format;
        }
        throw errorNamingFile(new BadValue("has no extension that names a format that clide writes\nuse one of "
                + extensions(DataFormat.Writable.class::isInstance)));
    }

    private static String extensions(Predicate<DataFormat> wanted) {
        return FORMATS.stream()
                .filter(row -> wanted.test(row.getValue()))
                .flatMap(row -> row.getKey().stream())
                .collect(Collectors.joining(", .", ".", ""));
    }

    private BadValue errorNamingFile(Exception fault) {
        if (fault instanceof NoSuchFileException) {
            return new BadValue("there is no file " + path);
        }
        if (fault instanceof AccessDeniedException) {
            return new BadValue(path + ": permission denied");
        }
        return new BadValue(path.getFileName() + (fault instanceof BadValue ? " " : ": ") + fault.getMessage());
    }
}
