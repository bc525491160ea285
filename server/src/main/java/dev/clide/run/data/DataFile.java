package dev.clide.run.data;

import dev.clide.run.expr.BadValue;
import dev.clide.semantics.type.Scalar;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A file of data, whose extension names its format. Every fault is a {@link BadValue} that names the file. */
public record DataFile(Path path) {
    interface Format {
        /** The extents of what the file holds, the fastest first. Their product counts lanes. */
        List<Long> measure(Path path, Element element, String order) throws IOException;

        void read(Path path, Data data, Shape shape) throws IOException;

        void write(Path path, Data data, Shape shape) throws IOException;

        default void checkWritable(Element element, Shape shape) {}

        /** A choice that reading it involves, and that its author may not expect. */
        default @Nullable String doubt(Path path) throws IOException {
            return null;
        }
    }

    /** A NumPy array of plain numbers. The slowest extent is the first. */
    public record Array(Scalar lane, List<Long> extents) {}

    /** The shape of the file's contents as elements of this type, without reading more than it takes to learn it. */
    public Shape measure(Element element, String order) {
        if (Files.exists(path) && !Files.isRegularFile(path)) {
            throw named(new BadValue("is not a plain file"));
        }
        Format format = format();
        try {
            return inElements(format.measure(path, element, order), element, order);
        } catch (IOException | BadValue fault) {
            throw named(fault);
        }
    }

    /** Reads this file's format from a path that has its bytes, such as its copy on another machine. */
    public void readFrom(Path copy, Data data, Shape shape) {
        try {
            format().read(copy, data, shape);
        } catch (IOException | BadValue fault) {
            throw named(fault);
        }
    }

    public void checkWritable(Element element, Shape shape) {
        Format format = format();
        try {
            if (Files.isDirectory(path)) {
                throw new BadValue("is a folder");
            }
            format.checkWritable(element, shape);
        } catch (BadValue fault) {
            throw named(fault);
        }
    }

    /** Writes this file's format to another path, from which a finished file can be moved into place. */
    public void writeTo(Path draft, Data data, Shape shape) {
        try {
            format().write(draft, data, shape);
        } catch (IOException fault) {
            throw named(fault);
        }
    }

    public @Nullable String doubt() {
        try {
            String doubt = format().doubt(path);
            return doubt == null ? null : path.getFileName() + ": " + doubt;
        } catch (IOException fault) {
            throw named(fault);
        }
    }

    /** Null for any other file, and for one with a fault, which measuring it reports. */
    public @Nullable Array array() {
        if (!extension().equals("npy") || !Files.isRegularFile(path)) {
            return null;
        }
        try (FileChannel channel = FileChannel.open(path)) {
            NpyHeader header = NpyHeader.read(channel);
            return header.fields().size() == 1
                    ? new Array(header.fields().get(0).type(), header.shape())
                    : null;
        } catch (IOException | BadValue fault) {
            return null;
        }
    }

    public boolean isPicture() {
        return extension().equals("png");
    }

    /** Whether what is written reads back the same. */
    public boolean isExactFor(Element element) {
        return !isPicture() || !element.scalar().isFloating();
    }

    public Png.Header picture() {
        try {
            return Png.header(path);
        } catch (IOException | BadValue fault) {
            throw named(fault);
        }
    }

    private static Shape inElements(List<Long> extents, Element element, String order) {
        long perElement = element.lanes().size();
        long lanes = new Shape(extents, "").length();
        if (lanes == 0) {
            throw new BadValue("holds no values");
        }
        if (lanes % perElement != 0) {
            throw new BadValue("holds " + lanes + " numbers, which do not make whole elements of " + element.name()
                    + " with " + perElement + " each");
        }
        checkRows(extents, element);
        boolean lanesFirst = extents.size() > 1 && extents.get(0) == perElement;
        if (lanesFirst || perElement == 1) {
            return new Shape(List.copyOf(extents.subList(lanesFirst ? 1 : 0, extents.size())), order);
        }
        return new Shape(List.of(lanes / perElement), order);
    }

    /** Rows of three numbers could be regrouped in fours, but nobody means that. */
    private static void checkRows(List<Long> extents, Element element) {
        long perElement = element.lanes().size();
        long inner = 1;
        for (long extent : extents) {
            if (inner * extent == perElement || (inner == 1 && extent % perElement == 0)) {
                return;
            }
            inner *= extent;
        }
        throw new BadValue("has rows of " + extents.get(0) + " numbers, and one " + element.name() + " has "
                + perElement + "\ngive each element a row of its own, or make the data flat");
    }

    private String extension() {
        String name = String.valueOf(path.getFileName()).toLowerCase(Locale.ROOT);
        return name.substring(name.lastIndexOf('.') + 1);
    }

    private Format format() {
        return switch (extension()) {
            case "npy" -> new Npy();
            case "csv", "txt" -> new Csv(',');
            case "tsv" -> new Csv('\t');
            case "png" -> new Png();
            case "bin", "raw", "dat" -> new Raw();
            default ->
                throw new BadValue(path.getFileName() + " has no extension that names a format"
                        + "\nuse .npy, .csv, .tsv, .txt or .png, or .bin, .raw or .dat for raw bytes");
        };
    }

    private BadValue named(Exception fault) {
        if (fault instanceof NoSuchFileException) {
            return new BadValue("there is no file " + path);
        }
        if (fault instanceof AccessDeniedException) {
            return new BadValue(path + ": permission denied");
        }
        return new BadValue(path.getFileName() + (fault instanceof BadValue ? " " : ": ") + fault.getMessage());
    }
}
