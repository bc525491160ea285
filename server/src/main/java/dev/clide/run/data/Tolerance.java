package dev.clide.run.data;

import dev.clide.run.expr.Num;
import java.util.ArrayList;
import java.util.List;

/**
 * How far a lane may be from what is expected: it passes within any one of the three. Zero allows nothing.
 *
 * @param exactIntegers whether only floating lanes may differ
 */
public record Tolerance(double abs, double rel, long ulp, boolean exactIntegers) {
    public static final Tolerance EXACT = new Tolerance(0, 0, 0);

    public Tolerance(double abs, double rel, long ulp) {
        this(abs, rel, ulp, false);
    }

    @Override
    public String toString() {
        List<String> parts = new ArrayList<>();
        if (abs > 0) {
            parts.add("abs " + Num.of(abs));
        }
        if (rel > 0) {
            parts.add("rel " + Num.of(rel));
        }
        if (ulp > 0) {
            parts.add(ulp + " ulp");
        }
        return parts.isEmpty() ? "exact" : String.join(" or ", parts);
    }
}
