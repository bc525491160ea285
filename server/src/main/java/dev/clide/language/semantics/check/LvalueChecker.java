package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.INVALID_OPERANDS;
import static dev.clide.source.DiagnosticCode.INVALID_SWIZZLE;
import static dev.clide.source.DiagnosticCode.NOT_ASSIGNABLE;
import static dev.clide.source.DiagnosticCode.UNKNOWN_MEMBER;

import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Swizzle;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.TokenDiagnostic;
import dev.clide.language.syntax.ast.Word;
import dev.clide.source.SpellingSuggestions;
import org.jspecify.annotations.Nullable;

/** The expressions that name an object: elements, members, components and what pointers point to. */
final class LvalueChecker {
    private static final int MOST_GUESSES = 20;

    private final TypeChecker checker;

    LvalueChecker(TypeChecker checker) {
        this.checker = checker;
    }

    Type index(Expr.Index index) {
        Type object = checker.expressions.check(index.base());
        Type offset = checker.expressions.checkRvalue(index.index());
        Type element;
        if (object.canonical() instanceof Type.Array array) {
            element = array.element();
        } else if (object.canonical() instanceof Type.Pointer pointer) {
            element = pointer.pointee();
        } else if (object.canonical() instanceof Type.Vector vector) {
            element = vector.element().with(object.qualifiers());
        } else if (offset.canonical() instanceof Type.Pointer pointer && TypeRules.isInteger(object)) {
            return pointer.pointee();
        } else {
            return TypeRules.isUnknown(object) || TypeRules.isUnknown(offset)
                    ? UNKNOWN
                    : checker.report(
                            INVALID_OPERANDS,
                            index.at(),
                            "only an array, a pointer or a vector can be indexed, and this is " + object.quoted());
        }
        if (!TypeRules.isInteger(offset) && !TypeRules.isUnknown(offset)) {
            return checker.report(
                    INVALID_OPERANDS, index.index(), "an index must be an integer, and this is " + offset.quoted());
        }
        return TypeRules.isIncomplete(element) && !TypeRules.isVoid(element)
                ? checker.reportIncomplete(new Word(index.at(), ""), element)
                : element;
    }

    Type dereference(Expr.Unary unary) {
        Type operand = checker.expressions.checkRvalue(unary.operand());
        if (operand.canonical() instanceof Type.Pointer pointer) {
            return pointer.pointee();
        }
        return TypeRules.isUnknown(operand)
                ? UNKNOWN
                : checker.report(INVALID_OPERANDS, unary, "`*` needs a pointer, and this is " + operand.quoted());
    }

    Type addressOf(Expr.Unary unary) {
        Type object = checker.expressions.check(unary.operand());
        if (TypeRules.isUnknown(object)) {
            return UNKNOWN;
        }
        if (!TypeRules.isObject(object) || TypeRules.isHandle(object) || object.canonical() instanceof Type.Block) {
            return checker.report(INVALID_OPERANDS, unary, "this " + object.quoted() + " has no address");
        }
        return swizzledVector(unary.operand()) != null
                ? checker.report(INVALID_OPERANDS, unary, "a vector's component has no address")
                : checker.dialect.pointerTo(object);
    }

    Type member(Expr.Member member) {
        Type base = checker.expressions.check(member.base());
        Type pointee = pointee(base);
        if (TypeRules.isUnknown(base)) {
            return UNKNOWN;
        }
        Type object = pointee == null ? base : pointee;
        if (!(object.canonical() instanceof StructType || object.canonical() instanceof Type.Vector)) {
            return checker.report(UNKNOWN_MEMBER, member.name(), base.quoted() + " has no members");
        }
        if (member.arrow() != (pointee != null)) {
            String wanted = member.arrow() ? "." : "->";
            String message =
                    base.quoted() + (member.arrow() ? " is not a pointer" : " is a pointer") + ": use `" + wanted + "`";
            TokenDiagnostic finding = TokenDiagnostic.of(INVALID_OPERANDS, member.at(), member.at(), message);
            return checker.report(finding.withReplacementFix(member.at(), wanted));
        }
        return object.canonical() instanceof Type.Vector vector
                ? swizzle(member.name(), vector).with(object.qualifiers())
                : field(member.name(), object, (StructType) object.canonical()).with(object.qualifiers());
    }

    private static @Nullable Type pointee(Type type) {
        if (type.canonical() instanceof Type.Array array) {
            return array.element();
        }
        return type.canonical() instanceof Type.Pointer pointer ? pointer.pointee() : null;
    }

    private Type swizzle(Word name, Type.Vector vector) {
        Swizzle swizzle = Swizzle.of(name.text(), vector.width());
        int count = swizzle.lanes().size();
        if (count == 0) {
            return checker.report(
                    INVALID_SWIZZLE, name, vector.quoted() + " has no `." + name.text() + "`: " + swizzle.error());
        }
        return vector.element().withWidth(count);
    }

    private Type field(Word name, Type object, StructType struct) {
        if (struct.definition() == null) {
            return checker.reportIncomplete(name, object);
        }
        Symbol tag = checker.scopes.definitionOf(struct);
        Symbol symbol = tag == null ? null : tag.member(name.text());
        if (symbol != null) {
            checker.info.setReferent(name.at(), symbol);
            return symbol.type;
        }
        StructType.Field field = struct.field(name.text());
        return field != null ? field.type() : reportNoSuchField(checker, name, object, tag);
    }

    static Type reportNoSuchField(TypeChecker checker, Word name, Type object, @Nullable Symbol tag) {
        if (tag != null && tag.member("") != null) {
            // A member that did not parse may be the one that is meant.
            return UNKNOWN;
        }
        String meant = tag == null || checker.info.problems.size() > MOST_GUESSES
                ? null
                : SpellingSuggestions.closest(
                        name.text(), tag.members().stream().map(Symbol::name).toList());
        TokenDiagnostic finding = TokenDiagnostic.of(
                UNKNOWN_MEMBER,
                name,
                object.quoted() + " has no member " + name.quoted()
                        + (meant == null ? "" : "; did you mean `" + meant + "`?"));
        return checker.report(meant == null ? finding : finding.withReplacementFix(name.at(), meant));
    }

    /** Reports a checked expression that an operator cannot store to, and returns whether it can. */
    boolean requireWritable(Expr place, Type type, int operator) {
        Symbol variable = place.withoutParens() instanceof Expr.Name name
                        && checker.info.referentAt(name.at()) instanceof Symbol symbol
                ? symbol
                : null;
        String reason = variable != null && checker.statements.isCaptured(variable)
                ? "a block has only a copy of it"
                : whyReadOnly(place, type);
        if (reason == null) {
            return checker.allowsHalf(type, place);
        }
        String subject = variable == null ? "this" : "`" + variable.name() + "`";
        TokenDiagnostic finding = TokenDiagnostic.of(
                NOT_ASSIGNABLE,
                Math.min(place.first(), operator),
                place.last(),
                "cannot assign to " + subject + ": " + reason);
        checker.report(finding, variable, "it is declared here");
        return false;
    }

    private @Nullable String whyReadOnly(Expr place, Type type) {
        Qualifiers qualifiers = type.qualifiers();
        Type plain = type.canonical();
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
        } else if (plain instanceof Type.Block || TypeRules.isHandle(plain)) {
            return "a " + type.quoted() + " cannot change";
        } else if (plain instanceof StructType struct) {
            return struct.hasConstMember() ? "it has a `const` member" : null;
        }
        Type.Vector vector = swizzledVector(place);
        return vector != null
                        && place.withoutParens() instanceof Expr.Member member
                        && Swizzle.of(member.name().text(), vector.width()).repeatsLane()
                ? "it names a component twice"
                : null;
    }

    /** The vector that an expression picks components of, if it does. */
    private Type.@Nullable Vector swizzledVector(Expr place) {
        Type base = null;
        if (place.withoutParens() instanceof Expr.Index index) {
            base = checker.info.typeOf(index.base());
        } else if (place.withoutParens() instanceof Expr.Member member) {
            base = member.arrow() ? pointee(checker.info.typeOf(member.base())) : checker.info.typeOf(member.base());
        }
        return base != null && base.canonical() instanceof Type.Vector vector ? vector : null;
    }
}
