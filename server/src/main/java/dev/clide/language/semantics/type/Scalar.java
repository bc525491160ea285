package dev.clide.language.semantics.type;

import java.util.Locale;

/** The built-in scalar types, with the integers in order of rank and then the floating types. */
public enum Scalar implements Type {
    VOID(1),
    BOOL(1),
    CHAR(1),
    UCHAR(1),
    SHORT(2),
    USHORT(2),
    INT(4),
    UINT(4),
    LONG(8),
    ULONG(8),
    /** {@code long long}, which the specification reserves and compilers give 128 bits. */
    LLONG(16),
    ULLONG(16),
    HALF(2),
    FLOAT(4),
    DOUBLE(8);

    private final int bytes;

    Scalar(int bytes) {
        this.bytes = bytes;
    }

    public static Scalar integer(int bytes, boolean signed) {
        return switch (bytes) {
            case 1 -> signed ? CHAR : UCHAR;
            case 2 -> signed ? SHORT : USHORT;
            case 4 -> signed ? INT : UINT;
            default -> signed ? LONG : ULONG;
        };
    }

    public int bytes() {
        return bytes;
    }

    public boolean isInteger() {
        return this != VOID && compareTo(HALF) < 0;
    }

    public boolean isFloating() {
        return compareTo(HALF) >= 0;
    }

    public boolean isUnsigned() {
        return this == BOOL || this == UCHAR || this == USHORT || this == UINT || this == ULONG || this == ULLONG;
    }

    public boolean isWide() {
        return bytes > 8;
    }

    /** The integer promotions. */
    public Scalar promoted() {
        return compareTo(INT) < 0 ? INT : this;
    }

    /** The usual arithmetic conversions: the type in which an operator works on this and another. */
    public Scalar common(Scalar other) {
        return (compareTo(other) >= 0 ? this : other).promoted();
    }

    /** The vector of so many of these, or this type for one. */
    public Type withWidth(int width) {
        return width == 1 ? this : new Type.Vector(this, width);
    }

    /** An integer reduced to this type's range. One of 64 bits or more keeps its bits. */
    public long wrap(long value) {
        int spare = Math.max(0, 64 - 8 * bytes);
        if (this == BOOL) {
            return value != 0 ? 1 : 0;
        }
        return isUnsigned() ? value << spare >>> spare : value << spare >> spare;
    }

    public String keyword() {
        return this == LLONG ? "long long" : this == ULLONG ? "unsigned long long" : name().toLowerCase(Locale.ROOT);
    }
}
