package dev.clide.semantics;

import static dev.clide.semantics.type.Type.Unknown.UNKNOWN;

import dev.clide.semantics.type.Qualifiers;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Finding;
import org.jspecify.annotations.Nullable;

/** The implicit conversions of assignment, initialisation, arguments and {@code return}. */
final class Conversions {
    enum Verdict {
        FINE,
        DROPS_QUALIFIER,
        OTHER_POINTEE,
        OTHER_SPACE,
        IMPOSSIBLE
    }

    private final Checker checker;

    Conversions(Checker checker) {
        this.checker = checker;
    }

    /** {@code from} is the type of the checked expression's value. */
    Verdict judge(Type target, Expr value, Type from) {
        Type to = target.plain() instanceof Type.Atomic atomic ? atomic.value() : target.plain();
        Type source = from.plain() instanceof Type.Atomic atomic ? atomic.value() : from.plain();
        boolean fine;
        if (to == source || to == UNKNOWN || source == UNKNOWN) {
            fine = source != Scalar.VOID || to == UNKNOWN;
        } else if (to instanceof Type.Pointer pointer) {
            if (source instanceof Type.Pointer given) {
                Verdict verdict = pointers(pointer, given);
                return verdict == Verdict.FINE || isNullPointer(value) ? Verdict.FINE : verdict;
            }
            fine = isNullPointer(value);
        } else if (to.lane() != null && Types.number(source) != null) {
            fine = true;
        } else if (to instanceof Type.Opaque opaque && !(source instanceof Type.Opaque)) {
            fine = switch (opaque.name()) {
                case "sampler_t" -> Types.isInteger(source);
                case "event_t", "queue_t" -> isNullPointer(value);
                default -> false;
            };
        } else {
            fine = Types.match(to, source) || (to == Scalar.BOOL && source instanceof Type.Pointer);
        }
        return fine ? Verdict.FINE : Verdict.IMPOSSIBLE;
    }

    private static Verdict pointers(Type.Pointer to, Type.Pointer from) {
        if (!Types.encloses(to.space(), from.space())) {
            return Verdict.OTHER_SPACE;
        }
        if (!Types.isVoid(to.pointee())
                && !Types.isVoid(from.pointee())
                && !Types.match(to.pointee(), from.pointee())) {
            return nestedSpacesDiffer(to, from) ? Verdict.OTHER_SPACE : Verdict.OTHER_POINTEE;
        }
        Qualifiers kept = to.pointee().qualifiers();
        Qualifiers had = from.pointee().qualifiers();
        boolean drops = (had.isConst() && !kept.isConst()) || (had.isVolatile() && !kept.isVolatile());
        return drops ? Verdict.DROPS_QUALIFIER : Verdict.FINE;
    }

    private static boolean nestedSpacesDiffer(Type.Pointer to, Type.Pointer from) {
        return to.pointee().plain() instanceof Type.Pointer a
                && from.pointee().plain() instanceof Type.Pointer b
                && (a.space() != b.space() || nestedSpacesDiffer(a, b));
    }

    /** A constant 0, or one cast to a plain {@code void *}. */
    boolean isNullPointer(Expr value) {
        Expr expression = value.bare();
        if (checker.out.typeOf(expression).plain() instanceof Type.Pointer pointer) {
            return expression instanceof Expr.Cast cast
                    && Types.isVoid(pointer.pointee())
                    && pointer.space() == checker.dialect.defaultPointee()
                    && isNullPointer(cast.operand());
        }
        return checker.folder.fold(expression) instanceof Constant.Int integer && integer.value() == 0;
    }

    /**
     * Reports a value that does not convert, and returns whether it does.
     *
     * @param purpose what takes the value, such as "the result"
     */
    boolean require(Type target, Expr value, Type from, String purpose) {
        Verdict verdict = judge(target, value, from);
        if (verdict != Verdict.FINE) {
            explain(verdict, target, value, from, purpose);
        }
        return verdict.compareTo(Verdict.OTHER_SPACE) < 0;
    }

    void explain(Verdict verdict, Type target, Expr value, Type from, String purpose) {
        String message = purpose + " has type " + Types.quote(target) + ", but this is " + Types.quote(from);
        switch (verdict) {
            case FINE -> {}
            case DROPS_QUALIFIER -> checker.report(Fault.POINTER_MISMATCH, value, message + ", so a qualifier is lost");
            case OTHER_POINTEE -> checker.report(Fault.POINTER_MISMATCH, value, message);
            case OTHER_SPACE -> checker.report(Fault.ADDRESS_SPACE, value, message + spaces(target, from));
            case IMPOSSIBLE -> mismatch(target, value, from, message);
        }
    }

    static String spaces(Type target, Type from) {
        return target.plain() instanceof Type.Pointer to
                        && from.plain() instanceof Type.Pointer given
                        && to.space() != given.space()
                ? "\na pointer to " + given.space().keyword() + " memory cannot become a pointer to "
                        + to.space().keyword() + " memory"
                : "";
    }

    private void mismatch(Type target, Expr value, Type from, String message) {
        Finding finding;
        String converter = converter(target, from);
        if (converter != null) {
            finding = Fixes.wrapping(
                    Fault.TYPE_MISMATCH.at(value, message + "\nvectors convert only through `" + converter + "`"),
                    value,
                    converter);
        } else if (target.plain() instanceof Type.Pointer pointer && Types.match(pointer.pointee(), from)) {
            finding = Fault.TYPE_MISMATCH.at(value, message + "\ntake its address with `&`");
        } else if (from.plain() instanceof Type.Pointer pointer && Types.match(pointer.pointee(), target)) {
            finding = Fault.TYPE_MISMATCH.at(value, message + "\nread an element with `[...]` or `*`");
        } else {
            finding = Fault.TYPE_MISMATCH.at(value, message);
        }
        checker.report(Fault.TYPE_MISMATCH, finding, null, "");
    }

    /** The built-in that turns one vector into the other, if they are equally wide. */
    static @Nullable String converter(Type target, Type from) {
        return target.plain() instanceof Type.Vector to
                        && from.plain() instanceof Type.Vector given
                        && to.width() == given.width()
                ? "convert_" + to.display()
                : null;
    }
}
