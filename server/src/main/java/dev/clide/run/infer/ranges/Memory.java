package dev.clide.run.infer.ranges;

import dev.clide.semantics.type.Scalar;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A variable, a buffer or an image: what a pointer can point into. */
public final class Memory {
    private enum Overlap {
        NONE,
        WHOLE,
        PART
    }

    static final int NONE = -1;

    final String name;
    final Cells cells;

    /** Whether the cells are those of one element, and stand for every element. */
    final boolean repeats;

    /** Its size, or {@link #NONE} if that is still to be chosen. */
    final long bytes;

    final long elementBytes;

    /** Where a {@link State} keeps a private variable. */
    int slot = NONE;

    /** How many bytes of it may be reached. */
    long limit;

    int parameter = NONE;
    /** The {@link Origins} that stand for a buffer's first contents. */
    long links;

    boolean local;
    boolean array;

    /** All that any work-item may find in memory that they share; null while nothing has been put there. */
    Range @Nullable [] contents;

    /** How far atomic functions may have counted up and down from the contents. */
    Range counted = Range.ZERO;

    Memory(String name, Cells cells, boolean repeats, long bytes, long elementBytes) {
        this.name = name;
        this.cells = cells;
        this.repeats = repeats;
        this.bytes = bytes;
        this.limit = bytes == NONE ? Long.MAX_VALUE : bytes;
        this.elementBytes = elementBytes;
    }

    Range load(Range[] held, Range pointer, int offset, Scalar type) {
        int only = onlyCell(pointer, offset, type);
        if (only >= 0) {
            return held[only];
        }
        Range found = null;
        for (int cell = 0; cell < held.length; cell++) {
            Overlap overlap = overlap(cell, pointer, offset, type);
            if (overlap != Overlap.NONE) {
                Range value = overlap == Overlap.WHOLE ? held[cell] : reinterpreted(held[cell]);
                found = found == null ? value : found.join(value);
            }
        }
        return found == null ? Range.ANY : found;
    }

    /** Changes {@code held}. A store that is {@code sure} to happen here replaces a value, if its place is known. */
    void store(Range[] held, Range pointer, int offset, Scalar type, Range value, boolean sure) {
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

    private static Range reinterpreted(Range value) {
        return value.is(0) ? value : Range.anyFrom(value.origins());
    }

    private int onlyCell(Range pointer, int offset, Scalar type) {
        if (!pointer.isExact()) {
            return NONE;
        }
        long at = (long) pointer.low() + offset;
        at = repeats ? Math.floorMod(at, cells.bytes) : at;
        int cell = at < 0 || at >= cells.bytes ? NONE : Arrays.binarySearch(cells.offsets, (int) at);
        return cell >= 0 && Cells.areAlike(cells.types[cell], type) ? cell : NONE;
    }

    private Overlap overlap(int cell, Range pointer, int offset, Scalar type) {
        Scalar own = cells.types[cell];
        if (own == Scalar.VOID || Math.abs(pointer.low()) > Range.EXACT) {
            return Overlap.PART;
        }
        long distance = (long) pointer.low() + offset - cells.offsets[cell];
        if (!repeats && (distance >= own.bytes() || pointer.high() + offset + type.bytes() <= cells.offsets[cell])) {
            return Overlap.NONE;
        }
        long period = repeats ? Range.gcd(pointer.stride(), cells.bytes) : pointer.stride();
        long past = period == 0 ? distance : Math.floorMod(distance, period);
        if (past == 0 && period % own.bytes() == 0 && Cells.areAlike(own, type)) {
            return Overlap.WHOLE;
        }
        return past < own.bytes() || period - past < type.bytes() ? Overlap.PART : Overlap.NONE;
    }
}
