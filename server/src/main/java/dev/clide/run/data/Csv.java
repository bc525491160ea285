package dev.clide.run.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.clide.run.expr.BadValue;
import dev.clide.run.expr.Expression;
import dev.clide.run.expr.Num;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/**
 * Numbers in rows, read left to right. Headings above them, empty rows and {@code #} comments are passed over. The
 * first row of numbers decides the separator.
 */
final class Csv implements DataFile.Format {
    private static final Pattern NUMERIC_ROW = Pattern.compile(
            "(?i)[\\s\"]*[-+\u2212]?(?:[.,]?\\d[-+\\d.,a-fx]*|nan|inf|infinity)\"?(?:[;,\\t].*|[\\s\"]*|\\s+[-+\u2212.\\dni].*)");
    private static final Pattern COMMENT = Pattern.compile("#(?![A-Z/0]+[!?]|N/A).*");
    private static final Pattern NO_VALUE = Pattern.compile("(?i)#.*|n/?a|null|none|\"\"");
    private static final Pattern NUMBERS_AFTER_A_CELL = Pattern.compile("[^,;\\t]*(?:[,;\\t] *[-+.]?\\d[-+.eE\\d]*)+");
    private static final Pattern INTEGER = Pattern.compile("[-+]?\\d{1,20}");
    private static final Pattern REAL = Pattern.compile("[-+]?(?:\\d+\\.?\\d*|\\.\\d+)(?:e[-+]?\\d+)?");
    private static final Pattern HEX = Pattern.compile("-?0x[\\da-f]+");

    private static final String COLUMN_NUMBERS = "0,1,2,3,4,5,6,7,8,9,";

    private final char written;

    Csv(char written) {
        this.written = written;
    }

    @Override
    public List<Long> measure(Path path, Element element, String order) throws IOException {
        return scan(path, number -> {});
    }

    @Override
    public void read(Path path, Data data, Shape shape) throws IOException {
        long[] lane = {0};
        scan(path, number -> {
            if (lane[0] < data.size()) {
                data.setBits(lane[0], Lanes.encode(data.type(lane[0]), number));
            }
            lane[0]++;
        });
        if (lane[0] != data.size()) {
            throw new BadValue("changed while it was being read");
        }
    }

    @Override
    public @Nullable String doubt(Path path) throws IOException {
        List<String> headings = new ArrayList<>();
        try (BufferedReader reader = open(path)) {
            skipHeadings(reader, headings::add);
            if (!headings.isEmpty()) {
                String heading = headings.get(headings.size() - 1);
                return "`" + heading.substring(0, Math.min(heading.length(), 60)) + "` was passed over as a heading";
            }
            String first = String.valueOf(reader.readLine());
            boolean counts = COLUMN_NUMBERS.startsWith(first.substring(0, Math.min(first.length(), 19)) + ",");
            return counts && peek(reader).contains(".")
                    ? "its first row was read as data; if it is pandas' column numbers, write with `header=False`"
                    : null;
        }
    }

    private static BufferedReader open(Path path) throws IOException {
        return new BufferedReader(new InputStreamReader(Files.newInputStream(path), UTF_8));
    }

    /** Returns the number of columns and of rows. */
    private static List<Long> scan(Path path, Consumer<Num> sink) throws IOException {
        try (BufferedReader reader = open(path)) {
            long skipped = skipHeadings(reader, heading -> {});
            char separator = separator(reader);
            CSVFormat format =
                    CSVFormat.DEFAULT.builder().setDelimiter(separator).get();

            DecimalMarks marks = new DecimalMarks(separator);
            long columns = 0;
            long rows = 0;
            try (CSVParser parser = format.parse(reader)) {
                for (CSVRecord record : parser) {
                    List<String> cells = cells(record, separator);
                    long line = skipped + parser.getCurrentLineNumber();
                    for (int column = 0; column < cells.size(); column++) {
                        try {
                            marks.check(cells.get(column));
                            sink.accept(number(cells.get(column)));
                        } catch (BadValue bad) {
                            throw new BadValue("line " + line + ", value " + (column + 1) + ": " + bad.getMessage());
                        }
                    }
                    if (rows > 0 && !cells.isEmpty() && cells.size() != columns) {
                        throw new BadValue("line " + line + " has " + cells.size() + " values, and the rows above have "
                                + columns
                                + (separator == ',' ? "\nif a comma there is a decimal mark, write a point" : ""));
                    }
                    columns = rows == 0 ? cells.size() : columns;
                    rows += cells.isEmpty() ? 0 : 1;
                }
            } catch (UncheckedIOException malformed) {
                throw malformed.getCause();
            }
            return rows == 1 ? List.of(columns) : List.of(columns, rows);
        }
    }

    /** Leaves the reader at the first row of numbers, with a mark there, and returns the number of lines before it. */
    private static long skipHeadings(BufferedReader reader, Consumer<String> headings) throws IOException {
        reader.mark(1);
        if (reader.read() != '\uFEFF') {
            reader.reset();
        }
        for (long lines = 0; ; lines++) {
            String start = peek(reader);
            if (start.indexOf('\0') >= 0) {
                throw new BadValue("holds NUL bytes, so it is UTF-16 or not text; save it as UTF-8");
            }
            if (NUMERIC_ROW.matcher(start).matches()) {
                return lines;
            }
            String line = reader.readLine();
            if (line == null) {
                throw new BadValue("has no row that starts with a number");
            }
            String first = line.split("[,;\\t]", 2)[0];
            boolean cellsAfterEmptyOne = first.isEmpty() && line.matches(".*[^\\s,;\"].*");
            if (!COMMENT.matcher(line).matches()
                    && (cellsAfterEmptyOne
                            || NO_VALUE.matcher(first).matches()
                            || NUMBERS_AFTER_A_CELL.matcher(line).matches())) {
                throw new BadValue("line " + (lines + 1) + ", value 1: "
                        + (first.isEmpty() ? "the cell is empty" : "`" + first + "` is not a number")
                        + "\nwrite nan for a missing value, and leave out row labels (in pandas, `index=False`)");
            }
            if (!line.isBlank() && !COMMENT.matcher(line).matches()) {
                headings.accept(line);
            }
        }
    }

    /** The start of the next line. */
    private static String peek(BufferedReader reader) throws IOException {
        StringBuilder start = new StringBuilder();
        reader.mark(1024);
        for (int c = reader.read(); c >= 0 && c != '\n' && c != '\r' && start.length() < 1000; c = reader.read()) {
            start.append((char) c);
        }
        reader.reset();
        return start.toString();
    }

    private static char separator(BufferedReader reader) throws IOException {
        String row = peek(reader).replaceAll("\"[^\"]*\"", "0").strip();
        for (char candidate : new char[] {';', '\t', ',', '|', ' '}) {
            if (row.indexOf(candidate) >= 0) {
                return candidate;
            }
        }
        return ',';
    }

    private static List<String> cells(CSVRecord record, char separator) {
        if (COMMENT.matcher(record.get(0)).matches()) {
            return List.of();
        }
        List<String> cells = new ArrayList<>(record.toList());
        if (cells.equals(List.of(""))) {
            // Empty lines never get here, so this is a quoted nothing: how pandas writes a NaN in a lone column.
            return cells;
        }
        cells.replaceAll(cell -> cell.replace('\u00A0', ' ').strip());
        if (separator == ' ') {
            cells.removeIf(String::isEmpty);
        }
        while (!cells.isEmpty() && cells.get(cells.size() - 1).isEmpty()) {
            cells.remove(cells.size() - 1);
        }
        return cells;
    }

    private static Num number(String cell) {
        String text = cell.toLowerCase(Locale.ROOT).replace('\u2212', '-').replace(',', '.');
        if (INTEGER.matcher(text).matches() && !text.equals("-0")) {
            try {
                return text.startsWith("-")
                        ? Num.of(Long.parseLong(text))
                        : new Num(Num.Kind.UNSIGNED, Long.parseUnsignedLong(text));
            } catch (NumberFormatException past64Bits) {
                return Num.of(Double.parseDouble(text));
            }
        }
        if (REAL.matcher(text).matches()) {
            return Num.of(Double.parseDouble(text));
        }
        if (HEX.matcher(text).matches() || text.matches("[-+]?(?:nan|inf|infinity)")) {
            return Expression.evaluate(text.replace("infinity", "inf"), Map.of());
        }
        throw new BadValue(cell.isEmpty() ? "the cell is empty; write 0 or nan" : "`" + cell + "` is not a number");
    }

    /** A row is an element, or a row of the shape where it has rows. */
    @Override
    public void write(Path path, Data data, Shape shape) throws IOException {
        long perRow = (shape.size().size() > 1 ? shape.width() : 1) * data.lanesPerElement();
        try (Writer writer = Files.newBufferedWriter(path)) {
            for (long lane = 0; lane < data.size(); lane++) {
                writer.write(Lanes.shown(data.type(lane), data.bits(lane)).toString());
                writer.write((lane + 1) % perRow == 0 ? '\n' : written);
            }
        }
    }
}
