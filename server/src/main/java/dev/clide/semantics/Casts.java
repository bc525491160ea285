package dev.clide.semantics;

import static dev.clide.semantics.type.Type.Unknown.UNKNOWN;

import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Qualifiers;
import dev.clide.semantics.type.StructType;
import dev.clide.semantics.type.Type;
import dev.clide.syntax.Expr;

/** The expressions that start with a type in parentheses: casts, vector literals and compound literals. */
final class Casts {
    private final Checker checker;

    Casts(Checker checker) {
        this.checker = checker;
    }

    Type cast(Expr.Cast cast) {
        Type target = checker.types.of(cast.type()).unqualified();
        if (Types.isVoid(target)) {
            checker.expressions.check(cast.operand());
            return target;
        }
        return convert(cast, target, cast.operand());
    }

    private Type convert(Expr cast, Type target, Expr operand) {
        Type source = checker.expressions.value(operand);
        Type to = target.plain();
        Type from = source.plain();
        if (!checker.allowsHalf(to, cast)) {
            return UNKNOWN;
        }
        if (to == UNKNOWN || from == UNKNOWN || isAllowed(to, from, operand)) {
            return target;
        }
        String message = "cannot cast " + Types.quote(source) + " to " + Types.quote(target);
        if (to instanceof Type.Pointer && from instanceof Type.Pointer) {
            return checker.report(Fault.ADDRESS_SPACE, cast, message + Conversions.spaces(to, from));
        }
        String converter = Conversions.converter(to, from);
        if (converter == null) {
            return checker.report(Fault.INVALID_CAST, cast, message);
        }
        message += "\nuse `" + converter + "` for the values, or `as_" + to.display() + "` for the bits";
        return checker.report(
                Fault.INVALID_CAST,
                Fixes.calling(Fault.INVALID_CAST.at(cast, message), cast, operand, converter),
                null,
                "");
    }

    private boolean isAllowed(Type to, Type from, Expr operand) {
        if (to instanceof Type.Pointer pointer) {
            return from instanceof Type.Pointer given
                    ? Types.overlap(pointer, given) || checker.conversions.isNullPointer(operand)
                    : Types.isInteger(from);
        }
        if (from instanceof Type.Pointer) {
            return Types.isInteger(to);
        }
        if (Types.isHandle(to)) {
            return false;
        }
        if (to instanceof StructType union && union.isUnion()) {
            for (StructType.Field field : union.fields()) {
                if (Types.match(field.type(), from)) {
                    return true;
                }
            }
        }
        return checker.conversions.judge(to, operand, from) == Conversions.Verdict.FINE;
    }

    Type vectorLiteral(Expr.VectorLiteral literal) {
        Type target = checker.types.of(literal.type()).unqualified();
        if (literal.parts().size() == 1) {
            return convert(literal, target, literal.parts().get(0));
        }
        if (target.plain() instanceof Type.Vector vector) {
            checker.initializers.vector(literal, vector, literal.parts());
        } else {
            for (Expr part : literal.parts()) {
                checker.expressions.value(part);
            }
        }
        return target;
    }

    Type compoundLiteral(Expr.CompoundLiteral literal) {
        Type type = checker.initializers.check(checker.types.of(literal.type()), literal.value(), "the literal");
        if (Types.isIncomplete(type)) {
            return checker.report(Fault.INCOMPLETE_TYPE, literal, Types.quote(type) + " is declared but not defined");
        }
        return Types.isObject(type) ? type : type.with(Qualifiers.in(AddressSpace.PRIVATE));
    }
}
