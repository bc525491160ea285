package dev.clide.language.ir;

import dev.clide.language.ir.IrExpr.Reason;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Node;

/** Reduces the checker's types to those of the IR. */
public final class IrTypes {
    private IrTypes() {}

    /** The {@link IrExpr#type} of a value of this type. A struct or an array stays what it is. */
    public static Type of(Type type) {
        Type plain = type.canonical();
        if (plain instanceof Type.Pointer pointer) {
            return pointerTo(pointer.pointee(), pointer.bytes());
        } else if (plain instanceof Type.Atomic atomic) {
            return atomic.value();
        }
        return plain instanceof EnumType enumeration ? enumeration.underlying() : plain;
    }

    /** Whether two types of the IR are one, apart from {@code const} and {@code volatile} on what they point to. */
    public static boolean same(Type a, Type b) {
        if (a instanceof Type.Pointer x && b instanceof Type.Pointer y) {
            return x.space() == y.space() && same(of(x.pointee()), of(y.pointee()));
        } else if (a instanceof Type.Array x && b instanceof Type.Array y) {
            return same(of(x.element()), of(y.element()));
        }
        return a.equals(b);
    }

    static Type.Pointer pointerTo(Type object, int bytes) {
        Qualifiers qualifiers = object.qualifiers().and(Qualifiers.in(AddressSpace.PRIVATE));
        return new Type.Pointer(of(object).with(qualifiers), bytes);
    }

    static boolean isWide(Type type) {
        Scalar lane = type.lane();
        return lane != null && lane.isWide();
    }

    /** The type of what a register or memory holds. */
    static Type stored(Type type, Node source) {
        Type value = of(type);
        if (value == Type.Unknown.UNKNOWN || value instanceof Type.Block || isWide(value)) {
            Reason reason = isWide(value)
                    ? Reason.WIDE_INTEGER
                    : value instanceof Type.Block ? Reason.BLOCK_VALUE : Reason.ERROR;
            throw new NotLowerable(reason, source);
        }
        return value;
    }

    static Layout layout(Type type, Node source) {
        Layout layout = type.canonical() == Scalar.VOID ? new Layout(1, 1) : Layout.inMemory(type);
        if (layout == null) {
            throw new NotLowerable(Reason.UNKNOWN_LAYOUT, source);
        }
        return layout;
    }

    /** The alignment of what lies some bytes after an aligned address. */
    static int alignmentAt(int alignment, long offset) {
        return (int) Long.lowestOneBit(alignment | offset);
    }

    /** What comparing two values of a type gives. */
    static Type truthOf(Type compared) {
        return compared instanceof Type.Vector ? TypeRules.comparisonType(compared) : Scalar.BOOL;
    }
}
