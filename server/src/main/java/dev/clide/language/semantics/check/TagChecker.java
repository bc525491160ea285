package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.INVALID_DECLARATION;

import dev.clide.language.semantics.symbol.Constant;
import dev.clide.language.semantics.symbol.EvaluatedAttribute;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.EnumType;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Specifiers;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.language.syntax.ast.TypeSpecifier;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares structs, unions and enumerations, and lays out their members. */
final class TagChecker {
    private final TypeChecker checker;

    TagChecker(TypeChecker checker) {
        this.checker = checker;
    }

    Type struct(TypeSpecifier.Struct written, boolean alone) {
        Word tag = written.tag();
        List<Stmt> members = written.members();
        Symbol earlier = tag == null ? null : checker.scopes.findTag(tag.text());
        boolean redeclares = earlier != null && earlier.depth == checker.scopes.depth();
        StructType type = null;
        if (tag != null && earlier != null && (redeclares || (members == null && !alone))) {
            if (!(earlier.type instanceof StructType same) || same.isUnion() != written.union()) {
                checker.reportRedefinition(tag, tag.quoted() + " is already " + earlier.type.quoted(), earlier);
                return UNKNOWN;
            }
            // Attributes before the definition count for it, and need a declaration of their own to hold them.
            boolean annotates =
                    redeclares && !earlier.defined && !written.attributes().isEmpty();
            if (members == null && !annotates) {
                checker.info.setReferent(tag.at(), earlier);
                return same;
            }
            if (earlier.defined) {
                checker.reportRedefinition(tag, same.quoted() + " is already defined", earlier);
            } else {
                type = same;
            }
        }
        Symbol symbol = declare(
                tag, written, type != null ? type : new StructType(tag == null ? null : tag.text(), written.union()));
        if (type != null && earlier != null) {
            symbol.canonical = earlier.canonical;
            symbol.attributes = earlier.attributes;
        }
        symbol.attributes = checker.attributes.merge(symbol.attributes, written.attributes());
        if (members != null) {
            symbol.defined = true;
            new FieldChecker(
                            checker,
                            (StructType) symbol.type,
                            symbol.attributes,
                            checker.pragmas.packingAt(written.first()))
                    .define(symbol, members);
        }
        return symbol.type;
    }

    private Symbol declare(@Nullable Word tag, Node whole, Type type) {
        return checker.scopes.declare(tag == null ? new Word(whole.first(), "") : tag, Symbol.Kind.TAG, type);
    }

    Type enumeration(TypeSpecifier.Enumeration written) {
        Word tag = written.tag();
        List<TypeSpecifier.Enumerator> enumerators = written.enumerators();
        Symbol earlier = tag == null ? null : checker.scopes.findTag(tag.text());
        if (tag != null && earlier != null && (enumerators == null || earlier.depth == checker.scopes.depth())) {
            if (enumerators == null && earlier.type instanceof EnumType) {
                checker.info.setReferent(tag.at(), earlier);
                return earlier.type;
            }
            checker.reportRedefinition(tag, tag.quoted() + " is already " + earlier.type.quoted(), earlier);
        }
        if (enumerators == null) {
            // Compilers let an enumeration be named before it is defined.
            return UNKNOWN;
        }
        Scalar fixed = written.underlying() == null ? null : underlying(written.underlying());
        EnumType type = new EnumType(tag == null ? null : tag.text());
        Symbol symbol = declare(tag, written, type);
        symbol.defined = true;
        symbol.children = new ArrayList<>(enumerators.size());
        List<EnumType.Enumerator> values = new ArrayList<>(enumerators.size());
        Long next = 0L;
        boolean aboveLong = false;
        for (TypeSpecifier.Enumerator enumerator : enumerators) {
            Long value = enumerator.value() == null
                    ? next
                    : checker.expressions.checkIntegerConstant(enumerator.value(), "an enumerator's value");
            Scalar given = enumerator.value() == null
                    ? null
                    : checker.info.typeOf(enumerator.value()).lane();
            aboveLong |= value != null && value < 0 && given != null && given.isUnsigned();
            symbol.children.add(enumerator(enumerator.name(), value, fixed));
            if (value != null) {
                values.add(new EnumType.Enumerator(enumerator.name().text(), value));
            }
            next = value == null ? null : value + 1;
        }
        List<EvaluatedAttribute> attributes = checker.attributes.evaluate(written.attributes());
        if (fixed != null || aboveLong) {
            type.define(values, fixed != null ? fixed : Scalar.ULONG);
        } else {
            type.define(values, AttributeChecker.has(attributes, "packed"));
        }
        type.align(checker.attributes.alignment(attributes));
        for (Symbol enumerator : symbol.children) {
            // One that is too large for an `int` ends up with the enumeration's type.
            if (enumerator.type != Scalar.INT
                    || (aboveLong && enumerator.constant instanceof Constant.Int bits && bits.value() < 0)) {
                enumerator.type = type.underlying();
            }
        }
        return type;
    }

    private @Nullable Scalar underlying(Specifiers written) {
        Type type = checker.types.base(written, false);
        if (type.canonical() instanceof Scalar scalar && scalar.isInteger()) {
            return scalar;
        }
        if (!TypeRules.isUnknown(type)) {
            checker.report(
                    INVALID_DECLARATION,
                    written.last(),
                    "an enumeration is stored as an integer, and cannot be " + type.quoted());
        }
        return null;
    }

    private Symbol enumerator(Word name, @Nullable Long value, @Nullable Scalar fixed) {
        Symbol twin = checker.scopes.findInInnermost(name.text());
        if (twin != null && !TypeRules.isUnknown(twin.type)) {
            checker.reportRedefinition(name, name.quoted() + " is already declared", twin);
        }
        Scalar type =
                value == null || value == value.intValue() ? Scalar.INT : value >>> 32 == 0 ? Scalar.UINT : Scalar.LONG;
        Symbol symbol = checker.scopes.declare(name, Symbol.Kind.ENUMERATOR, fixed != null ? fixed : type);
        symbol.constant = value == null ? null : new Constant.Int(value);
        return symbol;
    }
}
