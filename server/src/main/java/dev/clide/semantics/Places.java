package dev.clide.semantics;

import static dev.clide.semantics.type.Type.Unknown.UNKNOWN;

import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Qualifiers;
import dev.clide.semantics.type.Scalar;
import dev.clide.semantics.type.StructType;
import dev.clide.semantics.type.Type;
import dev.clide.source.Spelling;
import dev.clide.syntax.Expr;
import dev.clide.syntax.Finding;
import dev.clide.syntax.Word;
import org.jspecify.annotations.Nullable;

/** The expressions that name an object: elements, members, components and what pointers point to. */
final class Places {
    private static final int MOST_GUESSES = 20;

    private final Checker checker;

    Places(Checker checker) {
        this.checker = checker;
    }

    Type index(Expr.Index index) {
        Type object = checker.expressions.check(index.base());
        Type offset = checker.expressions.value(index.index());
        Type element;
        if (object.plain() instanceof Type.Array array) {
            element = array.element();
        } else if (object.plain() instanceof Type.Pointer pointer) {
            element = pointer.pointee();
        } else if (object.plain() instanceof Type.Vector vector) {
            element = vector.element().with(object.qualifiers());
        } else if (offset.plain() instanceof Type.Pointer pointer && Types.isInteger(object)) {
            return pointer.pointee();
        } else {
            return Types.isUnknown(object) || Types.isUnknown(offset)
                    ? UNKNOWN
                    : checker.report(
                            Fault.INVALID_OPERANDS,
                            index.at(),
                            "only an array, a pointer or a vector can be indexed, and this is " + Types.quote(object));
        }
        if (!Types.isInteger(offset) && !Types.isUnknown(offset)) {
            return checker.report(
                    Fault.INVALID_OPERANDS,
                    index.index(),
                    "an index must be an integer, and this is " + Types.quote(offset));
        }
        return Types.isIncomplete(element) && !Types.isVoid(element)
                ? checker.report(
                        Fault.INCOMPLETE_TYPE, index.at(), Types.quote(element) + " is declared but not defined")
                : element;
    }

    Type dereference(Expr.Unary unary) {
        Type operand = checker.expressions.value(unary.operand());
        if (operand.plain() instanceof Type.Pointer pointer) {
            return pointer.pointee();
        }
        return Types.isUnknown(operand)
                ? UNKNOWN
                : checker.report(
                        Fault.INVALID_OPERANDS, unary, "`*` needs a pointer, and this is " + Types.quote(operand));
    }

    Type address(Expr.Unary unary) {
        Type object = checker.expressions.check(unary.operand());
        if (Types.isUnknown(object)) {
            return UNKNOWN;
        }
        if (!Types.isObject(object) || Types.isHandle(object) || object.plain() instanceof Type.Block) {
            return checker.report(Fault.INVALID_OPERANDS, unary, "this " + Types.quote(object) + " has no address");
        }
        return vectorUnder(unary.operand()) != null
                ? checker.report(Fault.INVALID_OPERANDS, unary, "a vector's component has no address")
                : checker.dialect.pointerTo(object);
    }

    Type member(Expr.Member member) {
        Type base = checker.expressions.check(member.base());
        Type pointee = pointee(base);
        if (Types.isUnknown(base)) {
            return UNKNOWN;
        }
        Type object = pointee == null ? base : pointee;
        if (!(object.plain() instanceof StructType || object.plain() instanceof Type.Vector)) {
            return checker.report(Fault.UNKNOWN_MEMBER, member.name(), Types.quote(base) + " has no members");
        }
        if (member.arrow() != (pointee != null)) {
            String wanted = member.arrow() ? "." : "->";
            String message = Types.quote(base) + (member.arrow() ? " is not a pointer" : " is a pointer") + ": use `"
                    + wanted + "`";
            Finding finding = Fault.INVALID_OPERANDS.at(member.at(), member.at(), message);
            return checker.report(Fault.INVALID_OPERANDS, finding.replacing(member.at(), wanted), null, "");
        }
        return object.plain() instanceof Type.Vector vector
                ? swizzle(member.name(), vector).with(object.qualifiers())
                : field(member.name(), object, (StructType) object.plain()).with(object.qualifiers());
    }

    private static @Nullable Type pointee(Type type) {
        if (type.plain() instanceof Type.Array array) {
            return array.element();
        }
        return type.plain() instanceof Type.Pointer pointer ? pointer.pointee() : null;
    }

    private Type swizzle(Word name, Type.Vector vector) {
        Swizzle swizzle = Swizzle.of(name.text(), vector.width());
        int count = swizzle.lanes().size();
        if (count == 0) {
            return checker.report(
                    Fault.INVALID_SWIZZLE,
                    name,
                    Types.quote(vector) + " has no `." + name.text() + "`: " + swizzle.fault());
        }
        return count == 1 ? vector.element() : new Type.Vector(vector.element(), count);
    }

    private Type field(Word name, Type object, StructType struct) {
        if (struct.definition() == null) {
            return checker.report(Fault.INCOMPLETE_TYPE, name, Types.quote(object) + " is declared but not defined");
        }
        Symbol tag = checker.scopes.definitionOf(struct);
        Symbol symbol = tag == null ? null : tag.member(name.text());
        if (symbol != null) {
            checker.out.setMeaning(name.at(), symbol);
            return symbol.type;
        }
        StructType.Field field = struct.field(name.text());
        return field != null ? field.type() : noSuchField(checker, name, object, tag);
    }

    static Type noSuchField(Checker checker, Word name, Type object, @Nullable Symbol tag) {
        if (tag != null && tag.member("") != null) {
            // A member that did not parse may be the one that is meant.
            return UNKNOWN;
        }
        String meant = tag == null || checker.out.problems.size() > MOST_GUESSES
                ? null
                : Spelling.closest(
                        name.text(), tag.members().stream().map(Symbol::name).toList());
        Finding finding = Fault.UNKNOWN_MEMBER.at(
                name,
                Types.quote(object) + " has no member `" + name.text() + "`"
                        + (meant == null ? "" : "; did you mean `" + meant + "`?"));
        return checker.report(
                Fault.UNKNOWN_MEMBER, meant == null ? finding : finding.replacing(name.at(), meant), null, "");
    }

    /** Reports a checked expression that an operator cannot store to, and returns whether it can. */
    boolean requireWritable(Expr place, Type type, int operator) {
        Symbol variable =
                place.bare() instanceof Expr.Name name && checker.out.meaningAt(name.at()) instanceof Symbol symbol
                        ? symbol
                        : null;
        String reason = variable != null && checker.statements.isCaptured(variable)
                ? "a block has only a copy of it"
                : whyReadOnly(place, type);
        if (reason == null) {
            return checker.allowsHalf(type, place);
        }
        String subject = variable == null ? "this" : "`" + variable.name() + "`";
        Finding finding = Fault.NOT_ASSIGNABLE.at(
                Math.min(place.first(), operator), place.last(), "cannot assign to " + subject + ": " + reason);
        checker.report(Fault.NOT_ASSIGNABLE, finding, variable, "it is declared here");
        return false;
    }

    private @Nullable String whyReadOnly(Expr place, Type type) {
        Qualifiers qualifiers = type.qualifiers();
        Type plain = type.plain();
        if (qualifiers.space() == null) {
            return "it is a value, not a variable or an element";
        } else if (plain instanceof Type.Array) {
            return "it is an array";
        } else if (qualifiers.space() == AddressSpace.CONSTANT) {
            return "it is in constant memory";
        } else if (qualifiers.isConst()) {
            return "it is `const`";
        } else if (plain instanceof Scalar || plain instanceof Type.Pointer) {
            return plain == Scalar.VOID ? "it is `void`" : null;
        } else if (plain instanceof Type.Atomic) {
            return "an atomic object changes only through the atomic functions";
        } else if (plain instanceof Type.Block || Types.isHandle(plain)) {
            return "a " + Types.quote(type) + " cannot change";
        } else if (plain instanceof StructType struct) {
            return struct.hasConstMember() ? "it has a `const` member" : null;
        }
        Type.Vector vector = vectorUnder(place);
        return vector != null
                        && place.bare() instanceof Expr.Member member
                        && Swizzle.of(member.name().text(), vector.width()).repeatsLane()
                ? "it names a component twice"
                : null;
    }

    /** The vector that an expression picks components of, if it does. */
    private Type.@Nullable Vector vectorUnder(Expr place) {
        Type base = null;
        if (place.bare() instanceof Expr.Index index) {
            base = checker.out.typeOf(index.base());
        } else if (place.bare() instanceof Expr.Member member) {
            base = member.arrow() ? pointee(checker.out.typeOf(member.base())) : checker.out.typeOf(member.base());
        }
        return base != null && base.plain() instanceof Type.Vector vector ? vector : null;
    }
}
