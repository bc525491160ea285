package dev.clide.language.semantics.check;

import static dev.clide.language.semantics.type.Type.Unknown.UNKNOWN;
import static dev.clide.source.DiagnosticCode.INCOMPLETE_TYPE;
import static dev.clide.source.DiagnosticCode.INVALID_LITERAL;
import static dev.clide.source.DiagnosticCode.INVALID_OPERANDS;
import static dev.clide.source.DiagnosticCode.NOT_CONSTANT;
import static dev.clide.source.DiagnosticCode.TYPE_MISMATCH;

import dev.clide.language.preprocess.token.QuotedLiterals;
import dev.clide.language.semantics.builtin.BuiltinConstant;
import dev.clide.language.semantics.builtin.BuiltinFunction;
import dev.clide.language.semantics.constant.LiteralTypes;
import dev.clide.language.semantics.symbol.SemanticInfo;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Qualifiers;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.StructType;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Initializer;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.language.syntax.ast.Word;
import org.jspecify.annotations.Nullable;

/** Gives each expression its type. That of an object keeps its qualifiers and address space; a value has none. */
final class ExpressionChecker {
    private static final Type STRING_ELEMENT = Scalar.CHAR.with(Qualifiers.in(AddressSpace.CONSTANT));

    private final TypeChecker checker;
    private final OperatorChecker operators;
    private final LvalueChecker places;
    private final CastChecker casts;
    private final CallChecker calls;

    ExpressionChecker(TypeChecker checker) {
        this.checker = checker;
        operators = new OperatorChecker(checker);
        places = new LvalueChecker(checker);
        casts = new CastChecker(checker);
        calls = new CallChecker(checker);
    }

    /** Checks an expression that is read. */
    Type checkRvalue(Expr expression) {
        return decay(expression, check(expression));
    }

    /** The type of the value of a checked expression: an array becomes a pointer, and qualifiers go. */
    Type decay(Expr expression, Type type) {
        if (type instanceof Scalar) {
            return type;
        }
        Type plain = type.canonical();
        if (plain instanceof Type.Array array) {
            Type element = array.element();
            return checker.dialect.pointerTo(
                    TypeRules.isObject(element) ? element : element.with(Qualifiers.in(AddressSpace.PRIVATE)));
        }
        if (plain == Scalar.HALF && !checker.allowsHalf(plain, expression)) {
            return UNKNOWN;
        }
        if (plain instanceof StructType struct && struct.definition() == null) {
            return checker.reportIncomplete(expression, type);
        }
        return type.unqualified();
    }

    Type check(Expr expression) {
        Type type = typeOf(expression);
        checker.info.setType(expression, type);
        return type;
    }

    private Type typeOf(Expr expression) {
        if (expression instanceof Expr.Name name) {
            return name(name);
        } else if (expression instanceof Expr.NumberLiteral number) {
            return literal(number, LiteralTypes.number(number.text(), checker.dialect.realLiteral));
        } else if (expression instanceof Expr.Binary binary) {
            return operators.binary(binary);
        } else if (expression instanceof Expr.Index index) {
            return places.index(index);
        } else if (expression instanceof Expr.Assign assign) {
            return assign(assign);
        } else if (expression instanceof Expr.Paren paren) {
            return check(paren.inner());
        } else if (expression instanceof Expr.Call call) {
            return calls.check(call);
        } else if (expression instanceof Expr.Member member) {
            return places.member(member);
        } else if (expression instanceof Expr.Unary unary) {
            return switch (unary.operator()) {
                case ADDRESS -> places.addressOf(unary);
                case DEREFERENCE -> places.dereference(unary);
                case PLUS, NEGATE, NOT, COMPLEMENT -> operators.unary(unary);
                default -> incrementOrDecrement(unary);
            };
        } else if (expression instanceof Expr.Cast cast) {
            return casts.cast(cast);
        } else if (expression instanceof Expr.Conditional choice) {
            return new ConditionalChecker(checker, operators).check(choice);
        } else if (expression instanceof Expr.VectorLiteral literal) {
            return casts.vectorLiteral(literal);
        }
        return checkOtherKinds(expression);
    }

    private Type checkOtherKinds(Expr expression) {
        if (expression instanceof Expr.CharLiteral character) {
            return literal(character, LiteralTypes.character(character.text()));
        } else if (expression instanceof Expr.StringLiteral string) {
            return new Type.Array(
                    STRING_ELEMENT, QuotedLiterals.bytes(string.parts()).length() + 1);
        } else if (expression instanceof Expr.CompoundLiteral literal) {
            return casts.compoundLiteral(literal);
        } else if (expression instanceof Expr.SizeQuery measure) {
            return sizeQuery(measure);
        } else if (expression instanceof Expr.TypeOperand operand) {
            checkTypeOrExpression(operand);
            return checker.report(TYPE_MISMATCH, operand, "expected a value, not a type");
        } else if (expression instanceof Expr.StatementExpression statements) {
            return checker.statements.valueOf(statements);
        } else if (expression instanceof Expr.BlockLiteral block) {
            return checker.statements.blockLiteral(block);
        }
        return expression instanceof Expr.Generic generic ? generic(generic) : UNKNOWN;
    }

    /** Checks what may be a type or an expression. */
    Type checkTypeOrExpression(Expr expression) {
        if (!(expression instanceof Expr.TypeOperand operand)) {
            return check(expression);
        }
        Type type = checker.types.of(operand.type());
        checker.info.setType(expression, type);
        return type;
    }

    /** Null if the expression is at fault, or is a constant whose value cannot be worked out. */
    @Nullable
    Long checkIntegerConstant(Expr expression, String subject) {
        Type type = checkRvalue(expression);
        if (TypeRules.isUnknown(type)) {
            return null;
        }
        if (!TypeRules.isInteger(type)) {
            checker.report(TYPE_MISMATCH, expression, subject + " must be an integer, and this is " + type.quoted());
            return null;
        }
        Long value = checker.folder.foldInteger(expression);
        if (value == null) {
            requireConstant(expression, subject);
        }
        return value;
    }

    void requireConstant(Initializer value, String subject) {
        Expr culprit = new NonConstantFinder(checker).find(value);
        if (culprit != null) {
            String what = culprit instanceof Expr.Name name ? "`" + name.name() + "`" : "this";
            checker.report(NOT_CONSTANT, culprit, subject + " must be known at compile time, and " + what + " is not");
        }
    }

    private Type literal(Expr literal, LiteralTypes.Literal read) {
        if (read.value() == null) {
            return checker.report(INVALID_LITERAL, literal, read.error());
        }
        return checker.allowsHalf(read.type(), literal) ? read.type() : UNKNOWN;
    }

    private Type name(Expr.Name name) {
        Symbol symbol = checker.scopes.findName(name.name());
        if (symbol != null) {
            checker.info.setReferent(name.at(), symbol);
            return switch (symbol.kind()) {
                case FUNCTION -> reportUncalledFunction(name);
                case TYPEDEF -> checker.report(TYPE_MISMATCH, name, "`" + name.name() + "` is a type, not a value");
                default -> symbol.type;
            };
        }
        BuiltinConstant constant = checker.dialect.builtins.constant(name.name());
        if (constant != null && constant.missingRequirement() == null) {
            checker.info.setReferent(name.at(), constant);
            return constant.type();
        }
        BuiltinFunction function = checker.dialect.builtins.function(name.name());
        if (function != null && function.missingRequirement() == null) {
            return reportUncalledFunction(name);
        }
        return switch (name.name()) {
            case "__func__", "__FUNCTION__", "__PRETTY_FUNCTION__" ->
                new Type.Array(STRING_ELEMENT, Type.Array.UNKNOWN_LENGTH);
            default -> checker.reportUnknownName(new Word(name.at(), name.name()), SemanticInfo.Role.VALUE);
        };
    }

    private Type reportUncalledFunction(Expr.Name function) {
        return checker.pragmas.enables("__cl_clang_function_pointers")
                ? UNKNOWN
                : checker.report(
                        TYPE_MISMATCH,
                        function,
                        "`" + function.name() + "` is a function, and OpenCL C can only call one");
    }

    private Type assign(Expr.Assign assign) {
        Type place = check(assign.target());
        Type value = checkRvalue(assign.value());
        if (TypeRules.isUnknown(place) || !places.requireWritable(assign.target(), place, assign.at())) {
            return UNKNOWN;
        }
        Type target = place.unqualified();
        Operator operator = assign.operator();
        if (operator == null) {
            return checker.conversions.requireConvertible(target, assign.value(), value, "the left side")
                    ? target
                    : UNKNOWN;
        }
        Type result = operators.checkOperands(operator, assign.at(), assign.target(), target, assign.value(), value);
        boolean fine = !TypeRules.isUnknown(result)
                && checker.conversions.requireConvertible(target, assign, result, "the left side");
        return fine ? target : UNKNOWN;
    }

    private Type incrementOrDecrement(Expr.Unary step) {
        Type place = check(step.operand());
        if (TypeRules.isUnknown(place) || !places.requireWritable(step.operand(), place, step.at())) {
            return UNKNOWN;
        }
        return TypeRules.isScalar(place) || TypeRules.hasIntegerLanes(place)
                ? place.unqualified()
                : operators.reportInvalidOperands(step, place);
    }

    private Type sizeQuery(Expr.SizeQuery measure) {
        Type operand = checkTypeOrExpression(measure.operand());
        if (measure.kind() == Expr.SizeQuery.Kind.VEC_STEP) {
            boolean fine = TypeRules.isUnknown(operand) || TypeRules.isVoid(operand) || operand.lane() != null;
            return fine
                    ? Scalar.INT
                    : checker.report(
                            INVALID_OPERANDS,
                            measure,
                            "`vec_step` takes a scalar or a vector, not " + operand.quoted());
        }
        return TypeRules.isIncomplete(operand)
                ? checker.report(INCOMPLETE_TYPE, measure, operand.quoted() + " has no size")
                : checker.dialect.sizeType;
    }

    private Type generic(Expr.Generic generic) {
        Type control = checkRvalue(generic.control());
        Expr chosen = null;
        Expr fallback = null;
        for (Expr.Generic.Choice choice : generic.choices()) {
            Type candidate = choice.type() == null ? null : checker.types.of(choice.type());
            check(choice.value());
            if (candidate == null) {
                fallback = choice.value();
            } else if (chosen == null && TypeRules.areCompatible(candidate, control)) {
                chosen = choice.value();
            }
        }
        if (TypeRules.isUnknown(control)) {
            return UNKNOWN;
        }
        chosen = chosen == null ? fallback : chosen;
        if (chosen == null) {
            return checker.report(TYPE_MISMATCH, generic.control(), "`_Generic` has no choice for " + control.quoted());
        }
        checker.info.setReferent(generic.at(), chosen);
        return checker.info.typeOf(chosen);
    }
}
