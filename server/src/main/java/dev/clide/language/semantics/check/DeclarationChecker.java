package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.INCOMPLETE_TYPE;
import static dev.clide.source.DiagnosticCode.INVALID_DECLARATION;
import static dev.clide.source.DiagnosticCode.INVALID_INITIALIZER;
import static dev.clide.source.DiagnosticCode.REDEFINITION;

import dev.clide.language.semantics.builtin.BuiltinType;
import dev.clide.language.semantics.symbol.EvaluatedAttribute;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Declaration;
import dev.clide.language.syntax.ast.Declarator;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Initializer;
import dev.clide.language.syntax.ast.Specifiers;
import dev.clide.language.syntax.ast.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Declares typedefs and variables, with OpenCL's rules on where each kind of variable may live. */
final class DeclarationChecker {
    private final TypeChecker checker;

    DeclarationChecker(TypeChecker checker) {
        this.checker = checker;
    }

    /** {@code hasBody} says that it is the head of a function's definition. */
    void check(Declaration declaration, boolean hasBody) {
        Specifiers specifiers = declaration.specifiers();
        StorageSpecifiers storage = StorageSpecifiers.read(checker, specifiers);
        Type base = checker.types.base(specifiers, declaration.items().isEmpty());
        List<EvaluatedAttribute> shared = checker.attributes.evaluate(specifiers.attributes());
        for (Declaration.Item item : declaration.items()) {
            Declarator declarator = item.declarator();
            Word name = declarator.name();
            List<EvaluatedAttribute> attributes = checker.attributes.merge(shared, declarator.attributes());
            Type type = checker.types.derive(AttributeChecker.applyToType(base, attributes), declarator);
            if (name == null) {
                continue;
            }
            if (!storage.isTypedef() && type.canonical() instanceof Type.Function function) {
                List<Symbol> parameters = declarator.function() == null ? List.of() : checker.types.lastParameters();
                new FunctionChecker(checker, name, function, storage).declare(parameters, attributes, hasBody);
                forbidInitializer(item, "a function");
                continue;
            }
            Word specifier = storage.kernel() != null ? storage.kernel() : storage.inline();
            if (specifier != null && !TypeRules.isUnknown(type) && !checker.info.hasErrors) {
                checker.report(INVALID_DECLARATION, specifier, "only a function can be " + specifier.quoted());
            }
            if (storage.isTypedef()) {
                declareTypedef(name, AttributeChecker.hasUnknownAlignment(attributes) ? UNKNOWN : type, attributes);
                forbidInitializer(item, "a typedef");
            } else if (specifiers.has(KeywordTypeReader.INFERRED) && item.initializer() instanceof Expr value) {
                Type inferred =
                        checker.types.withQualifiers(checker.expressions.checkRvalue(value), specifiers.keywords());
                annotate(declareVariable(name, inferred, storage, value, true), attributes);
            } else {
                annotate(declareVariable(name, type, storage, item.initializer(), false), attributes);
            }
        }
    }

    private void annotate(Symbol variable, List<EvaluatedAttribute> attributes) {
        variable.attributes = attributes;
        variable.alignment = checker.attributes.alignment(attributes);
    }

    private void forbidInitializer(Declaration.Item item, String thing) {
        if (item.initializer() != null && !(item.initializer() instanceof Expr.Broken)) {
            checker.report(INVALID_INITIALIZER, item.initializer(), thing + " cannot have an initialiser");
        }
    }

    /** Declares the names that a broken declaration may have meant. */
    void declarePlaceholders(List<Word> names) {
        for (Word name : names) {
            if (checker.scopes.findInInnermost(name.text()) == null) {
                checker.scopes.declare(name, Symbol.Kind.VARIABLE, UNKNOWN).foldable = true;
            }
        }
    }

    private void declareTypedef(Word name, Type type, List<EvaluatedAttribute> attributes) {
        Symbol twin = checker.scopes.findInInnermost(name.text());
        BuiltinType builtin = checker.scopes.depth() == 0 ? checker.dialect.builtins.type(name.text()) : null;
        boolean repeats = twin != null
                && twin.kind() == Symbol.Kind.TYPEDEF
                && TypeRules.areCompatibleWithQualifiers(twin.type, type);
        if (twin != null && !repeats && !TypeRules.isUnknown(twin.type)) {
            checker.reportRedefinition(name, name.quoted() + " is already declared as something else", twin);
        } else if (twin == null
                && builtin != null
                && builtin.missingRequirement() == null
                && !TypeRules.areCompatible(builtin.type(), type)) {
            checker.report(
                    REDEFINITION, name, name.quoted() + " is a built-in type, and cannot become " + type.quoted());
            return;
        }
        Symbol symbol = checker.scopes.declare(
                name, Symbol.Kind.TYPEDEF, new Type.Alias(name.text(), type, checker.attributes.alignment(attributes)));
        symbol.attributes = attributes;
        symbol.defined = true;
        if (repeats && twin != null) {
            symbol.canonical = twin.canonical;
        }
    }

    /** {@code inferred} says that the type is the initialiser's, which has thus been checked. */
    private Symbol declareVariable(
            Word name, Type written, StorageSpecifiers storage, @Nullable Initializer initializer, boolean inferred) {
        boolean permanent = checker.scopes.depth() == 0 || storage.isStatic() || storage.isExtern();
        Type type = TypeRules.isUnknown(written)
                ? UNKNOWN
                : new AddressSpaceChecker(checker, name, written).assignSpace(storage, permanent, initializer != null);
        Symbol twin = checker.scopes.findInInnermost(name.text());
        Symbol symbol = checker.scopes.declare(name, Symbol.Kind.VARIABLE, type);
        AddressSpace space = type.qualifiers().space();
        symbol.staticDuration = permanent || space != AddressSpace.PRIVATE;
        symbol.defined = initializer != null;
        if (twin != null && !TypeRules.isUnknown(twin.type) && !TypeRules.isUnknown(type)) {
            redeclare(name, symbol, twin, checker.scopes.depth() == 0 || storage.isExtern());
        }
        if (initializer != null) {
            symbol.type = inferred ? type : checker.initializers.check(type, initializer, name.quoted());
            recordInitializer(symbol, initializer, permanent || space == AddressSpace.CONSTANT);
        } else if (TypeRules.isIncomplete(type)
                && !storage.isExtern()
                && (checker.scopes.depth() > 0 || TypeRules.isVoid(type))) {
            symbol.type = checker.report(
                    INCOMPLETE_TYPE, name, name.quoted() + " needs a size, and " + type.quoted() + " has none");
        }
        if (initializer != null && TypeRules.isIncomplete(symbol.type) && !checker.info.hasErrors) {
            symbol.type = checker.reportIncomplete(name, type);
        }
        return symbol;
    }

    private void redeclare(Word name, Symbol symbol, Symbol twin, boolean mayRepeat) {
        if (!mayRepeat || twin.kind() != Symbol.Kind.VARIABLE || (twin.defined && symbol.defined)) {
            checker.reportRedefinition(name, name.quoted() + " is already declared in this scope", twin);
        } else if (!TypeRules.areCompatibleWithQualifiers(twin.type, symbol.type)) {
            checker.reportRedefinition(name, name.quoted() + " was declared as `" + twin.type.display() + "`", twin);
        } else {
            symbol.canonical = twin.canonical;
            symbol.constant = twin.constant;
            symbol.foldable = twin.foldable;
            symbol.type = TypeRules.isIncomplete(symbol.type) ? twin.type : symbol.type;
        }
    }

    private void recordInitializer(Symbol symbol, Initializer initializer, boolean mustBeConstant) {
        Qualifiers qualifiers = symbol.type.qualifiers();
        if (mustBeConstant && !TypeRules.isUnknown(symbol.type)) {
            checker.expressions.requireConstant(initializer, "the initial value of `" + symbol.name() + "`");
        }
        if (qualifiers.isConst() || qualifiers.space() == AddressSpace.CONSTANT) {
            symbol.foldable = mustBeConstant || new NonConstantFinder(checker).find(initializer) == null;
            Scalar number = TypeRules.numericScalar(symbol.type);
            if (symbol.foldable && number != null && initializer instanceof Expr value) {
                symbol.constant = checker.folder.foldAs(number, value);
            }
        }
    }
}
