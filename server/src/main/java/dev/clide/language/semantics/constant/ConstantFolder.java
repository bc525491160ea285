package dev.clide.language.semantics.constant;

import dev.clide.language.semantics.builtin.BuiltinConstant;
import dev.clide.language.semantics.builtin.Dialect;
import dev.clide.language.semantics.symbol.Constant;
import dev.clide.language.semantics.symbol.SemanticInfo;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Layout;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.semantics.type.TypeRules;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Operator;
import java.math.BigInteger;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out the values of scalar expressions that have been checked. */
public final class ConstantFolder {
    private final SemanticInfo info;
    private final Dialect dialect;

    /** The expressions that have been found to have no value, if those are remembered. */
    private @Nullable Set<Expr> valueless;

    public ConstantFolder(SemanticInfo facts, Dialect dialect) {
        this.info = facts;
        this.dialect = dialect;
    }

    /** For checked code. Asking about an expression, and then about each of its parts, takes linear time. */
    public static ConstantFolder remembering(SemanticInfo facts, Dialect dialect) {
        ConstantFolder folder = new ConstantFolder(facts, dialect);
        folder.valueless = Collections.newSetFromMap(new IdentityHashMap<>());
        return folder;
    }

    public @Nullable Long foldInteger(Expr expression) {
        return fold(expression) instanceof Constant.Int known ? known.value() : null;
    }

    /** Null if the value is not known, which does not prove that it is no constant: see {@code NonConstantFinder}. */
    public @Nullable Constant fold(Expr expression) {
        if (valueless == null || expression.first() == expression.last()) {
            return compute(expression);
        }
        Constant value = valueless.contains(expression) ? null : compute(expression);
        if (value == null) {
            valueless.add(expression);
        }
        return value;
    }

    private @Nullable Constant compute(Expr expression) {
        Scalar type = TypeRules.numericScalar(info.typeOf(expression));
        if (type == null || type == Scalar.HALF) {
            return null;
        } else if (type.isWide()) {
            return new WideConstantFolder(info, this).fold(type, expression);
        } else if (expression instanceof Expr.NumberLiteral number) {
            return LiteralTypes.number(number.text(), dialect.realLiteral).value();
        } else if (expression instanceof Expr.Name name) {
            Object meaning = info.referentAt(name.at());
            if (meaning instanceof BuiltinConstant builtin) {
                return new Constant.Int(builtin.value());
            }
            return meaning instanceof Symbol symbol ? symbol.constant : null;
        } else if (expression instanceof Expr.Paren paren) {
            return fold(paren.inner());
        } else if (expression instanceof Expr.Binary binary) {
            return binary(binary, type);
        } else if (expression instanceof Expr.Cast cast) {
            return foldAs(type, cast.operand());
        } else if (expression instanceof Expr.Unary unary) {
            return unary(unary, type);
        } else if (expression instanceof Expr.Conditional choice) {
            Expr taken = chosenArm(choice);
            return taken == null ? null : foldAs(type, taken);
        } else if (expression instanceof Expr.Call call) {
            return info.referentAt(call.at()) instanceof Constant known ? known : null;
        } else if (expression instanceof Expr.SizeQuery measure) {
            return sizeQuery(measure);
        }
        if (expression instanceof Expr.Generic generic) {
            return info.referentAt(generic.at()) instanceof Expr chosen ? fold(chosen) : null;
        }
        return expression instanceof Expr.CharLiteral character
                ? LiteralTypes.character(character.text()).value()
                : null;
    }

    /** The arm that a constant condition chooses. */
    @Nullable
    Expr chosenArm(Expr.Conditional choice) {
        Constant condition = fold(choice.condition());
        Expr then = choice.then() == null ? choice.condition() : choice.then();
        return condition == null ? null : condition.isZero() ? choice.otherwise() : then;
    }

    /** The value after conversion to a type. */
    public @Nullable Constant foldAs(Scalar type, Expr expression) {
        Scalar source = info.typeOf(expression).lane();
        if (type == Scalar.HALF) {
            return null;
        } else if (type.isWide()) {
            return new WideConstantFolder(info, this).fold(type, expression);
        } else if (source != null && source.isWide()) {
            BigInteger wide = new WideConstantFolder(info, this).foldAs(source, expression);
            if (wide == null || type == Scalar.BOOL) {
                return wide == null ? null : ofBoolean(wide.signum() != 0);
            }
            return type.isInteger() ? new Constant.Int(type.wrap(wide.longValue())) : real(type, wide);
        }

        Constant value = fold(expression);
        if (value == null) {
            return null;
        } else if (type == Scalar.BOOL) {
            return ofBoolean(!value.isZero());
        } else if (value instanceof Constant.Real real) {
            if (type.isFloating()) {
                return real(type, real.value());
            }
            boolean huge = type == Scalar.ULONG && real.value() >= 0x1p63;
            return new Constant.Int(
                    huge ? (long) (real.value() - 0x1p63) + Long.MIN_VALUE : type.wrap((long) real.value()));
        }
        long bits = ((Constant.Int) value).value();
        if (type.isInteger()) {
            return new Constant.Int(type.wrap(bits));
        }
        return real(type, source == Scalar.ULONG ? WideConstantFolder.unsigned(bits) : BigInteger.valueOf(bits));
    }

    private @Nullable Constant sizeQuery(Expr.SizeQuery measure) {
        Type operand = info.typeOf(measure.operand());
        Layout layout = Layout.of(operand);
        Scalar lane = operand.lane();
        if (layout == null) {
            return null;
        }
        Expr named = measure.operand().withoutParens();
        int token = named instanceof Expr.Member member ? member.name().at() : named.at();
        int declared = (named instanceof Expr.Member || named instanceof Expr.Name)
                        && info.referentAt(token) instanceof Symbol symbol
                ? symbol.alignment
                : 0;
        return new Constant.Int(
                switch (measure.kind()) {
                    case SIZEOF -> layout.size();
                    case ALIGNOF -> declared == 0 ? layout.alignment() : declared;
                    case VEC_STEP -> lane == null ? 1 : layout.size() / lane.bytes();
                });
    }

    private @Nullable Constant unary(Expr.Unary unary, Scalar type) {
        Constant operand = fold(unary.operand());
        if (operand == null) {
            return null;
        }
        return switch (unary.operator()) {
            case PLUS -> operand;
            case NOT -> ofBoolean(operand.isZero());
            case NEGATE ->
                operand instanceof Constant.Int integer
                        ? new Constant.Int(type.wrap(-integer.value()))
                        : new Constant.Real(-((Constant.Real) operand).value());
            case COMPLEMENT ->
                operand instanceof Constant.Int integer ? new Constant.Int(type.wrap(~integer.value())) : null;
            default -> null;
        };
    }

    private @Nullable Constant binary(Expr.Binary binary, Scalar result) {
        Operator operator = binary.operator();
        if (operator == Operator.AND || operator == Operator.OR || operator == Operator.COMMA) {
            Constant left = fold(binary.left());
            if (left == null || operator == Operator.COMMA) {
                return left == null ? null : fold(binary.right());
            }
            return left.isZero() == (operator == Operator.AND)
                    ? ofBoolean(!left.isZero())
                    : foldAs(Scalar.BOOL, binary.right());
        }
        Scalar leftType = TypeRules.numericScalar(info.typeOf(binary.left()));
        Scalar rightType = TypeRules.numericScalar(info.typeOf(binary.right()));
        if (leftType == null || rightType == null) {
            return null;
        }
        Scalar type = operator.isComparison() ? leftType.common(rightType) : result;
        if (type.isWide()) {
            WideConstantFolder wide = new WideConstantFolder(info, this);
            BigInteger a = wide.foldAs(type, binary.left());
            BigInteger b = wide.foldAs(type, binary.right());
            return a == null || b == null ? null : foldReals(operator, type, a.compareTo(b), 0);
        }
        Constant left = foldAs(type, binary.left());
        Constant right = left == null ? null : foldAs(type, binary.right());
        if (left instanceof Constant.Int a && right instanceof Constant.Int b) {
            return foldIntegers(operator, type, a.value(), b.value());
        }
        return left instanceof Constant.Real a && right instanceof Constant.Real b
                ? foldReals(operator, type, a.value(), b.value())
                : null;
    }

    private static @Nullable Constant foldIntegers(Operator operator, Scalar type, long a, long b) {

        if (operator.isComparison()) {
            return foldReals(operator, type, IntegerOperations.compare(type, a, b), 0);
        }
        if (b == 0 && (operator == Operator.DIVIDE || operator == Operator.REMAINDER)) {
            return null;
        }
        return new Constant.Int(IntegerOperations.apply(operator, type, a, b));
    }

    private static @Nullable Constant foldReals(Operator operator, Scalar type, double a, double b) {
        return switch (operator) {
            case ADD -> real(type, a + b);
            case SUBTRACT -> real(type, a - b);
            case MULTIPLY -> real(type, a * b);
            case DIVIDE -> real(type, a / b);
            case LESS -> ofBoolean(a < b);
            case GREATER -> ofBoolean(a > b);
            case LESS_EQUAL -> ofBoolean(a <= b);
            case GREATER_EQUAL -> ofBoolean(a >= b);
            case EQUAL -> ofBoolean(a == b);
            case NOT_EQUAL -> ofBoolean(a != b);
            default -> null;
        };
    }

    /** Rounds once, which going through a {@code double} would not. */
    private static Constant real(Scalar type, BigInteger whole) {
        return new Constant.Real(type == Scalar.DOUBLE ? whole.doubleValue() : whole.floatValue());
    }

    /** The sign of a NaN is not left to the processor. */
    private static Constant real(Scalar type, double value) {
        return new Constant.Real(Double.isNaN(value) ? Double.NaN : type == Scalar.DOUBLE ? value : (float) value);
    }

    private static Constant ofBoolean(boolean value) {
        return new Constant.Int(value ? 1 : 0);
    }
}
