package dev.clide.run.infer.interval;

import dev.clide.language.semantics.type.Scalar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A variable, a buffer or an image: what a pointer can point into. */
public final class IntervalMemory {
    private enum Overlap {
        NONE,
        WHOLE,
        PART
    }

    public static final int NONE = -1;

    public final String name;
    public final CellLayout cells;

    /** Whether the cells are those of one element, and stand for every element. */
    final boolean repeats;

    /** Its size, or {@link #NONE} if that is still to be chosen. */
    public final long bytes;

    public final long elementBytes;

    /** Where an {@link IntervalState} keeps a private variable. */
    public int slot = NONE;

    /** How many bytes of it may be reached. */
    public long limit;

    public int parameter = NONE;
    /** The {@link ValueOrigins} that stand for a buffer's first contents. */
    public long links;

    public boolean local;
    public boolean array;

    /** All that any work-item may find in memory that they share; null while nothing has been put there. */
    public Interval @Nullable [] contents;

    /** How far atomic functions may have counted up and down from the contents. */
    public Interval counted = Interval.ZERO;

    public IntervalMemory(String name, CellLayout cells, boolean repeats, long bytes, long elementBytes) {
        this.name = name;
        this.cells = cells;
        this.repeats = repeats;
        this.bytes = bytes;
        this.limit = bytes == NONE ? Long.MAX_VALUE : bytes;
        this.elementBytes = elementBytes;
    }

    public Interval load(Interval[] held, Interval pointer, int offset, Scalar type) {
        int only = onlyCell(pointer, offset, type);
        if (only >= 0) {
            return held[only];
        }
        Interval found = null;
        for (int cell = 0; cell < held.length; cell++) {
            Overlap overlap = overlap(cell, pointer, offset, type);
            if (overlap != Overlap.NONE) {
                Interval value = overlap == Overlap.WHOLE ? held[cell] : reinterpreted(held[cell]);
                found = found == null ? value : found.join(value);
            }
        }
        return found == null ? Interval.ANY : found;
    }

    /** Changes {@code held}. A store that is {@code sure} to happen here replaces a value, if its place is known. */
    public void store(Interval[] held, Interval pointer, int offset, Scalar type, Interval value, boolean sure) {
        int only = onlyCell(pointer, offset, type);
        if (only >= 0) {
            held[only] = sure && !repeats ? value : held[only].join(value);
            return;
        }
        for (int cell = 0; cell < held.length; cell++) {
            Overlap overlap = overlap(cell, pointer, offset, type);
            if (overlap != Overlap.NONE) {
                held[cell] = held[cell].join(overlap == Overlap.WHOLE ? value : reinterpreted(value));
            }
        }
    }

    private static Interval reinterpreted(Interval value) {
        return value.is(0) ? value : Interval.unbounded(value.origins());
    }

    private int onlyCell(Interval pointer, int offset, Scalar type) {
        if (!pointer.isExact()) {
            return NONE;
        }
        long at = (long) pointer.low() + offset;
        at = repeats ? Math.floorMod(at, cells.bytes) : at;
        int cell = at < 0 || at >= cells.bytes ? NONE : Arrays.binarySearch(cells.offsets, (int) at);
        return cell >= 0 && CellLayout.areCompatible(cells.types[cell], type) ? cell : NONE;
    }

    private Overlap overlap(int cell, Interval pointer, int offset, Scalar type) {
        Scalar own = cells.types[cell];
        if (own == Scalar.VOID || Math.abs(pointer.low()) > Interval.EXACT) {
            return Overlap.PART;
        }
        long distance = (long) pointer.low() + offset - cells.offsets[cell];
        if (!repeats && (distance >= own.bytes() || pointer.high() + offset + type.bytes() <= cells.offsets[cell])) {
            return Overlap.NONE;
        }
        long period = repeats ? Interval.gcd(pointer.stride(), cells.bytes) : pointer.stride();
        long past = period == 0 ? distance : Math.floorMod(distance, period);
        if (past == 0 && period % own.bytes() == 0 && CellLayout.areCompatible(own, type)) {
            return Overlap.WHOLE;
        }
        return past < own.bytes() || period - past < type.bytes() ? Overlap.PART : Overlap.NONE;
    }
}
