package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.ADDRESS_SPACE;
import static dev.clide.source.DiagnosticCode.INCOMPLETE_TYPE;
import static dev.clide.source.DiagnosticCode.INVALID_DECLARATION;
import static dev.clide.source.DiagnosticCode.NESTING_LIMIT;
import static dev.clide.source.DiagnosticCode.UNKNOWN_TYPE;

import dev.clide.language.semantics.builtin.BuiltinType;
import dev.clide.language.semantics.symbol.SemanticInfo;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AccessQualifier;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Declarator;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Parameter;
import dev.clide.language.syntax.ast.Specifiers;
import dev.clide.language.syntax.ast.TypeName;
import dev.clide.language.syntax.ast.TypeSpecifier;
import dev.clide.language.syntax.ast.Word;
import java.util.ArrayList;
import java.util.List;

/** Builds the type that specifiers and a declarator spell. */
final class TypeBuilder {
    private static final int DEEPEST = 256;

    private final TypeChecker checker;

    /** Those of the parameter list that was built last. */
    private List<Symbol> parameters = List.of();

    TypeBuilder(TypeChecker checker) {
        this.checker = checker;
    }

    Type of(TypeName name) {
        return derive(base(name.specifiers(), false), name.declarator());
    }

    /** {@code alone} says that no declarator follows, as in {@code struct S;}. */
    Type base(Specifiers specifiers, boolean alone) {
        TypeSpecifier written = specifiers.type();
        Type type;
        if (written instanceof TypeSpecifier.Named named) {
            type = named(named.name());
        } else if (written instanceof TypeSpecifier.Struct struct) {
            type = checker.tags.struct(struct, alone);
        } else if (written instanceof TypeSpecifier.Enumeration enumeration) {
            type = checker.tags.enumeration(enumeration);
        } else if (written instanceof TypeSpecifier.Typeof typeof) {
            type = checker.expressions.checkTypeOrExpression(typeof.operand());
            type = typeof.operand() instanceof Expr.TypeOperand ? type : withoutSpace(type);
        } else {
            type = alone && !KeywordTypeReader.areIn(specifiers)
                    ? UNKNOWN
                    : KeywordTypeReader.read(checker, specifiers);
        }
        return specifiers.keywords().isEmpty()
                ? type
                : withQualifiers(withAccess(type, specifiers), specifiers.keywords());
    }

    /** What is declared with the type of a variable does not move into that variable's memory. */
    private static Type withoutSpace(Type type) {
        if (type.canonical() instanceof Type.Array array) {
            return new Type.Array(withoutSpace(array.element()), array.length());
        }
        Qualifiers had = type.qualifiers();
        return had.space() != AddressSpace.PRIVATE
                ? type
                : type.unqualified().with(new Qualifiers(had.isConst(), had.isVolatile(), had.isRestrict(), null));
    }

    private Type named(Word name) {
        Symbol symbol = checker.scopes.findName(name.text());
        if (symbol != null) {
            checker.info.setReferent(name.at(), symbol);
            return symbol.kind() == Symbol.Kind.TYPEDEF || TypeRules.isUnknown(symbol.type)
                    ? symbol.type
                    : checker.report(UNKNOWN_TYPE, name, name.quoted() + " is not a type");
        }
        BuiltinType builtin = checker.dialect.builtins.type(name.text());
        return builtin != null && builtin.missingRequirement() == null
                ? builtin.type()
                : checker.reportUnknownName(name, SemanticInfo.Role.TYPE);
    }

    private Type withAccess(Type type, Specifiers specifiers) {
        AccessQualifier access = null;
        Word written = null;
        Word pipe = null;
        for (Word word : specifiers.keywords()) {
            AccessQualifier named =
                    switch (word.text()) {
                        case "read_only" -> AccessQualifier.READ_ONLY;
                        case "write_only" -> AccessQualifier.WRITE_ONLY;
                        case "read_write" -> AccessQualifier.READ_WRITE;
                        default -> null;
                    };
            if (named != null && access != null && named != access) {
                return checker.report(INVALID_DECLARATION, word, "only one access qualifier is allowed");
            }
            access = named == null ? access : named;
            written = named == null ? written : word;
            pipe = word.text().equals("pipe") ? word : pipe;
        }
        if (pipe != null) {
            return pipe(type, pipe, access == null ? AccessQualifier.READ_ONLY : access);
        }
        if (access == null || written == null || TypeRules.isUnknown(type) || type.canonical() instanceof Type.Pipe) {
            return type;
        }
        if (!(type.canonical() instanceof Type.Image image)) {
            checker.report(INVALID_DECLARATION, written, written.quoted() + " applies only to images and pipes");
            return type;
        }
        if (access == AccessQualifier.READ_WRITE
                && !checker.dialect.target.hasFeature("__opencl_c_read_write_images")) {
            return checker.reportMissingFeature(written.at(), "`read_write`", "__opencl_c_read_write_images");
        }
        return new Type.Image(image.name(), access).with(type.qualifiers());
    }

    private Type pipe(Type element, Word keyword, AccessQualifier access) {
        if (!checker.dialect.target.hasFeature("__opencl_c_pipes")) {
            return checker.reportMissingFeature(keyword.at(), "`pipe`", "__opencl_c_pipes");
        }
        return access == AccessQualifier.READ_WRITE
                ? checker.report(INVALID_DECLARATION, keyword, "a pipe is either `read_only` or `write_only`")
                : new Type.Pipe(element, access);
    }

    Type withQualifiers(Type type, List<Word> words) {
        Type result = type;
        for (Word word : words) {
            switch (word.text()) {
                case "const" -> result = result.with(Qualifiers.CONST);
                case "volatile" -> result = result.with(Qualifiers.VOLATILE);
                case "restrict" -> result = withRestrict(result, word);
                case "global" -> result = withSpace(result, AddressSpace.GLOBAL, word);
                case "local" -> result = withSpace(result, AddressSpace.LOCAL, word);
                case "constant" -> result = withSpace(result, AddressSpace.CONSTANT, word);
                case "private" -> result = withSpace(result, AddressSpace.PRIVATE, word);
                case "generic" -> result = withSpace(result, AddressSpace.GENERIC, word);
                default -> {}
            }
        }
        return result;
    }

    private Type withRestrict(Type type, Word word) {
        if (TypeRules.innermostElement(type).canonical() instanceof Type.Pointer || TypeRules.isUnknown(type)) {
            return type.with(new Qualifiers(false, false, true, null));
        }
        checker.report(INVALID_DECLARATION, word, "`restrict` applies to a pointer: put it after the `*`");
        return type;
    }

    private Type withSpace(Type type, AddressSpace space, Word word) {
        AddressSpace earlier = type.qualifiers().space();
        if (earlier != null && earlier != space) {
            return checker.report(
                    ADDRESS_SPACE,
                    word,
                    "a type has one address space, and this has `" + earlier.keyword() + "` and `" + space.keyword()
                            + "`");
        }
        if (space == AddressSpace.GENERIC && !checker.dialect.hasGenericSpace) {
            return checker.reportMissingFeature(word.at(), "`generic`", "__opencl_c_generic_address_space");
        }
        return type.with(Qualifiers.in(space));
    }

    Type derive(Type base, Declarator declarator) {
        if (declarator.layers().size() + depth(base) > DEEPEST) {
            String message = "this type has more than " + DEEPEST
                    + " levels of pointers, arrays and typedefs, which is the limit";
            return checker.report(NESTING_LIMIT, declarator, message);
        }
        Type type = base;
        for (Declarator.Layer layer : declarator.layers()) {
            if (layer instanceof Declarator.Pointer pointer) {
                type = withQualifiers(
                        pointer.block() ? block(type, pointer) : pointer(type, pointer), pointer.qualifiers());
            } else if (layer instanceof Declarator.Array array) {
                type = array(type, array);
            } else {
                type = function(type, (Declarator.Function) layer);
            }
        }
        return type;
    }

    private static int depth(Type type) {
        if (type instanceof Type.Qualified qualified) {
            return depth(qualified.base());
        } else if (type instanceof Type.Alias alias) {
            return 1 + depth(alias.target());
        } else if (type instanceof Type.Pointer pointer) {
            return 1 + depth(pointer.pointee());
        }
        return type instanceof Type.Array array ? 1 + depth(array.element()) : 0;
    }

    private Type pointer(Type pointee, Declarator.Pointer layer) {
        if (pointee.canonical() instanceof Type.Function) {
            return checker.pragmas.enables("__cl_clang_function_pointers")
                    ? UNKNOWN
                    : checker.report(INVALID_DECLARATION, layer.at(), "OpenCL C has no pointers to functions");
        }
        return TypeRules.isHandle(pointee) || pointee.canonical() instanceof Type.Block
                ? checker.report(INVALID_DECLARATION, layer.at(), "there are no pointers to " + pointee.quoted())
                : checker.dialect.pointerTo(pointee);
    }

    private Type block(Type signature, Declarator.Pointer layer) {
        if (!checker.dialect.hasBlocks) {
            return checker.reportMissingFeature(layer.at(), "a block", "__opencl_c_device_enqueue");
        }
        if (signature.canonical() instanceof Type.Function function) {
            return new Type.Block(function);
        }
        return TypeRules.isUnknown(signature)
                ? UNKNOWN
                : checker.report(INVALID_DECLARATION, layer.at(), "a block needs a parameter list");
    }

    private Type array(Type element, Declarator.Array layer) {
        long length = Type.Array.UNSIZED;
        if (layer.length() != null) {
            Long written = checker.expressions.checkIntegerConstant(layer.length(), "an array's length");
            if (written != null && written < 0) {
                checker.report(INVALID_DECLARATION, layer.length(), "an array's length cannot be " + written);
            }
            length = written == null || written < 0 ? Type.Array.UNKNOWN_LENGTH : written;
        }
        Type plain = element.canonical();
        if (TypeRules.isIncomplete(plain)) {
            return checker.report(
                    INCOMPLETE_TYPE,
                    layer.at(),
                    "an array's elements need a size, and " + element.quoted() + " has none");
        }
        if (TypeRules.isHandle(plain) || plain instanceof Type.Function || plain instanceof Type.Block) {
            return checker.report(INVALID_DECLARATION, layer.at(), "there are no arrays of " + element.quoted());
        }
        return plain == UNKNOWN ? UNKNOWN : new Type.Array(element, length);
    }

    private Type function(Type returned, Declarator.Function layer) {
        Type result = returned;
        if (result.canonical() instanceof Type.Array
                || result.canonical() instanceof Type.Function
                || result.canonical() instanceof Type.Block
                || TypeRules.isHandle(result)) {
            result = checker.report(INVALID_DECLARATION, layer.at(), "a function cannot return " + result.quoted());
        } else if (TypeRules.isObject(result)) {
            checker.report(ADDRESS_SPACE, layer.at(), "a function's result has no address space");
        } else if (!checker.allowsHalf(result, new Word(layer.at(), "("))) {
            result = UNKNOWN;
        }
        return signature(result, layer.parameters(), layer.variadic(), layer.close());
    }

    /** Leaves the parameters' symbols in {@link #lastParameters}. */
    Type.Function signature(Type result, List<Parameter> written, boolean variadic, int close) {
        List<Symbol> symbols = new ArrayList<>(written.size());
        List<Type> types = new ArrayList<>(written.size());
        checker.scopes.enter();
        for (Parameter parameter : written) {
            Type type = parameter(parameter, written.size() == 1);
            if (TypeRules.isVoid(type)) {
                continue;
            }
            Word name = parameter.declarator().name();
            Symbol twin = name == null ? null : checker.scopes.findInInnermost(name.text());
            if (name != null && twin != null && !TypeRules.isUnknown(type)) {
                checker.reportRedefinition(name, "there is already a parameter " + name.quoted(), twin);
            }
            Word place = name == null ? new Word(parameter.first(), "") : name;
            symbols.add(checker.scopes.declare(
                    place, Symbol.Kind.PARAMETER, type.with(Qualifiers.in(AddressSpace.PRIVATE))));
            types.add(type.unqualified());
        }
        checker.scopes.leave(close);
        parameters = symbols;
        return new Type.Function(result, types, variadic);
    }

    List<Symbol> lastParameters() {
        return parameters;
    }

    private Type parameter(Parameter parameter, boolean only) {
        Declarator declarator = parameter.declarator();
        Type type = derive(base(parameter.specifiers(), false), declarator);
        Node where = declarator.name() == null ? parameter : declarator.name();
        StorageSpecifiers.forbid(checker, parameter.specifiers(), "a parameter");
        AddressSpace space = type.qualifiers().space();
        if (type.canonical() instanceof Type.Array array) {
            Type pointer = checker.dialect.pointerTo(
                    space == null ? array.element().with(Qualifiers.in(AddressSpace.PRIVATE)) : array.element());
            List<Declarator.Layer> layers = declarator.layers();
            return !layers.isEmpty() && layers.get(layers.size() - 1) instanceof Declarator.Array written
                    ? withQualifiers(pointer, written.qualifiers())
                    : pointer;
        }
        if (type.canonical() instanceof Type.Function || type.canonical() instanceof Type.Block) {
            String kind = type.canonical() instanceof Type.Block ? "block" : "function";
            return checker.report(INVALID_DECLARATION, where, "a parameter cannot be a " + kind);
        }
        if (TypeRules.isVoid(type)) {
            return only && declarator.name() == null
                    ? type
                    : checker.report(INCOMPLETE_TYPE, where, "a parameter cannot be `void`");
        }
        if (space != null && space != AddressSpace.PRIVATE) {
            String advice =
                    TypeRules.isHandle(type) ? "" : "\nto pass " + space.keyword() + " memory, pass a pointer to it";
            return checker.report(
                    ADDRESS_SPACE,
                    where,
                    "a parameter itself is private, and cannot be `" + space.keyword() + "`" + advice);
        }
        return checker.allowsHalf(type, where) ? type : UNKNOWN;
    }
}
