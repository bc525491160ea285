package dev.clide.run.data;

import dev.clide.run.expr.BadValue;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Watches one table's numbers for a point or comma that may group thousands. */
final class DecimalMarks {
    private static final Pattern GROUPED = Pattern.compile("[-+\u2212]?[1-9]\\d{0,2}[.,]\\d{3}");

    private final char separator;
    private boolean hasPoints;
    private boolean hasCommas;
    private @Nullable String doubtful;

    DecimalMarks(char separator) {
        this.separator = separator;
    }

    /** Semicolons are the custom where the comma is the decimal mark, so there only a mixture is in doubt. */
    void check(String cell) {
        boolean point = cell.indexOf('.') >= 0;
        boolean comma = cell.indexOf(',') >= 0;
        hasPoints |= point;
        hasCommas |= comma;
        if ((point || comma)
                && (doubtful == null || comma)
                && GROUPED.matcher(cell).matches()) {
            doubtful = cell;
            if (comma && separator != ';') {
                throw refusal(cell);
            }
        }
        if (doubtful != null && hasPoints && hasCommas) {
            throw refusal(doubtful);
        }
    }

    private static BadValue refusal(String cell) {
        return new BadValue("the " + (cell.contains(",") ? "comma" : "point") + " of `" + cell
                + "` may be a decimal mark or group thousands\nwrite every number with a decimal point and no grouping, as in "
                + cell.replace(',', '.') + " or " + cell.replaceAll("[.,]", ""));
    }
}
