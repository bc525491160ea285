package dev.clide.lint;

import dev.clide.language.preprocess.token.NumberSpelling;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.language.semantics.TopLevelDeclaration;
import dev.clide.language.semantics.symbol.Symbol;
import dev.clide.language.semantics.type.Scalar;
import dev.clide.language.semantics.type.Type;
import dev.clide.language.syntax.ast.AstWalker;
import dev.clide.language.syntax.ast.Expr;
import dev.clide.language.syntax.ast.Node;
import dev.clide.language.syntax.ast.Operator;
import dev.clide.language.syntax.ast.Stmt;
import dev.clide.lint.flow.TokenRange;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Edit;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A literal without {@code f} that makes arithmetic on floats run in double, in a function that has no other doubles. */
final class DoubleLiteralRule {
    private static final Pattern MATH_CONSTANT =
            Pattern.compile("M_(E|LOG2E|LOG10E|LN2|LN10|PI|PI_2|PI_4|1_PI|2_PI|2_SQRTPI|SQRT2|SQRT1_2)");

    private final LintContext context;
    private final TopLevelDeclaration function;

    private DoubleLiteralRule(LintContext context) {
        this.context = context;
        this.function = context.function;
    }

    static void check(LintContext context) {
        Stmt.Block body = context.function.body();
        if (body != null && hasUnsuffixedReal(context.function) && !namesDouble(context.function)) {
            new DoubleLiteralRule(context).visit(body);
        }
    }

    private static boolean hasUnsuffixedReal(TopLevelDeclaration function) {
        for (Token token : function.tokens()) {
            String text = token.text();
            if (token.kind() == TokenKind.NUMBER
                    && text.length() > 1
                    && Character.toLowerCase(text.charAt(text.length() - 1)) != 'f') {
                boolean hex = Character.toLowerCase(text.charAt(1)) == 'x';
                if (text.indexOf('.') >= 0
                        || text.indexOf(hex ? 'p' : 'e') >= 0
                        || text.indexOf(hex ? 'P' : 'E') >= 0) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean namesDouble(TopLevelDeclaration function) {
        for (int at = 0; at < function.tokens().size(); at++) {
            Symbol named = function.symbolAt(at);
            String text = function.tokens().get(at).text();
            if (named == null ? text.startsWith("double") || text.contains("_double") : containsDouble(named.type())) {
                return true;
            }
        }
        return false;
    }

    private static boolean containsDouble(Type type) {
        Type plain = type.canonical();
        if (plain instanceof Type.Pointer pointer) {
            return containsDouble(pointer.pointee());
        }
        if (plain instanceof Type.Function called) {
            return containsDouble(called.result());
        }
        return plain instanceof Type.Array array ? containsDouble(array.element()) : type.lane() == Scalar.DOUBLE;
    }

    /** Reports each largest computation in double that takes in a float, with all its literals. */
    private void visit(Node node) {
        if (node instanceof Expr expression && computesInDouble(expression)) {
            List<TokenRange> literals = new ArrayList<>();
            List<Expr> others = new ArrayList<>();
            collectOperands(expression, literals, others);
            if (!literals.isEmpty() && others.stream().anyMatch(this::isFloatVariable)) {
                report(literals);
            }
            others.forEach(this::visit);
        } else {
            AstWalker.forEachChild(node, this::visit);
        }
    }

    private boolean computesInDouble(Expr expression) {
        if (expression instanceof Expr.Binary binary) {
            boolean converts = binary.operator().compareTo(Operator.NOT_EQUAL) <= 0;
            return converts && !isVector(binary) && (isDouble(binary.left()) || isDouble(binary.right()));
        }
        if (expression instanceof Expr.Assign assign) {
            return assign.operator() != null && !isVector(assign) && isDouble(assign.value());
        }
        boolean passesOn = expression instanceof Expr.Paren
                || expression instanceof Expr.Unary
                || expression instanceof Expr.Call
                || expression instanceof Expr.Conditional;
        return passesOn && isDouble(expression);
    }

    private void collectOperands(Expr expression, List<TokenRange> literals, List<Expr> others) {
        if (expression instanceof Expr.NumberLiteral && isDouble(expression)) {
            literals.add(context.rangeOf(expression));
        } else if (!computesInDouble(expression)) {
            others.add(expression);
        } else if (expression instanceof Expr.Conditional choice) {
            visit(choice.condition());
            collectOperands(choice.then() == null ? choice.condition() : choice.then(), literals, others);
            collectOperands(choice.otherwise(), literals, others);
        } else {
            AstWalker.forEachChild(expression, child -> collectOperands((Expr) child, literals, others));
        }
    }

    private boolean isDouble(Expr expression) {
        return function.typeOf(expression).canonical() == Scalar.DOUBLE;
    }

    private boolean isVector(Expr expression) {
        return function.typeOf(expression).canonical() instanceof Type.Vector;
    }

    private boolean isFloatVariable(Expr expression) {
        return function.typeOf(expression).canonical() == Scalar.FLOAT && function.constantOf(expression) == null;
    }

    private void report(List<TokenRange> literals) {
        TokenRange first = literals.get(0);
        context.report(LintFinding.of(DiagnosticCode.DOUBLE_LITERAL, first, locator -> message(locator, first))
                .withFix(locator -> fix(locator, literals)));
    }

    private static String message(TokenRangeLocator locator, TokenRange literal) {
        Edit edit = asFloat(locator, literal);
        String text = locator.tokens(literal).get(literal.first()).text();
        return "`" + (edit == null ? text : edit.span().text())
                + "` is a double, so this arithmetic on floats is done in double\n" + "write `"
                + (edit == null ? text + "f" : edit.text()) + "`";
    }

    private static @Nullable Fix fix(TokenRangeLocator locator, List<TokenRange> literals) {
        List<Edit> edits = new ArrayList<>();
        for (TokenRange literal : literals) {
            Edit edit = asFloat(locator, literal);
            if (edit == null) {
                return null;
            }
            if (!edits.contains(edit)) {
                edits.add(edit);
            }
        }
        return new Fix(
                edits.size() == 1 ? "Change to `" + edits.get(0).text() + "`" : "Make these literals floats", edits);
    }

    /** Null for one in the body of a macro, which code in double may use too, and for one that no float can hold. */
    private static @Nullable Edit asFloat(TokenRangeLocator locator, TokenRange literal) {
        Token token = locator.tokens(literal).get(literal.first());
        Span typed = token.location();
        if (MATH_CONSTANT.matcher(typed.text()).matches()) {
            return new Edit(typed, typed.text() + "_F");
        }
        return typed.text().equals(token.text()) && fitsFloat(token.text())
                ? new Edit(typed, token.text() + "f")
                : null;
    }

    private static boolean fitsFloat(String literal) {
        return NumberSpelling.of(literal) instanceof NumberSpelling.Real real
                && real.suffix() == NumberSpelling.Suffix.NONE
                && (real.value() == 0 || (real.value() >= Float.MIN_NORMAL && real.value() <= Float.MAX_VALUE));
    }
}
