package dev.clide.language.preprocess;

import dev.clide.language.preprocess.token.HeaderName;
import dev.clide.language.preprocess.token.Token;
import dev.clide.language.preprocess.token.TokenKind;
import dev.clide.source.DiagnosticCode;
import dev.clide.source.Span;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The macros whose value the preprocessor computes. */
final class ComputedMacros {
    static final String[] NAMES = {
        "__LINE__",
        "__FILE__",
        "__FILE_NAME__",
        "__BASE_FILE__",
        "__COUNTER__",
        "__INCLUDE_LEVEL__",
        "__DATE__",
        "__TIME__",
        "__TIMESTAMP__",
        "_Pragma",
        "__has_include",
        "__has_include_next",
        "__has_builtin",
        "__has_constexpr_builtin",
        "__has_feature",
        "__has_extension",
        "__has_attribute",
        "__has_c_attribute",
        "__has_declspec_attribute",
        "__has_warning",
        "__is_identifier",
        "__is_target_arch",
        "__is_target_vendor",
        "__is_target_os",
        "__is_target_environment"
    };

    private ComputedMacros() {}

    /** Reads any operand, and returns the token that takes its place, if one does. */
    static @Nullable Token expand(Token name, MacroExpander expander, DirectiveReader reader) {
        PreprocessorState unit = expander.unit;
        return switch (name.text()) {
            case "__LINE__" ->
                number(name, reader.presumedLine(expander.locate(name).end()));
            case "__COUNTER__" -> number(name, unit.counter++);
            case "__INCLUDE_LEVEL__" -> number(name, reader.includeLevel);
            case "__FILE__" -> string(name, reader.presumedName());
            case "__FILE_NAME__" ->
                string(
                        name,
                        reader.presumedName().substring(reader.presumedName().lastIndexOf('/') + 1));
            case "__BASE_FILE__" -> string(name, unit.main.path().toString());
            // The driver builds at another time. A fixed one has the right type and length, and keeps results
            // repeatable.
            case "__DATE__" -> string(name, "Jan  1 1970");
            case "__TIME__" -> string(name, "00:00:00");
            case "__TIMESTAMP__" -> string(name, "Thu Jan  1 00:00:00 1970");
            default -> expandOperator(name, expander, reader);
        };
    }

    private static @Nullable Token expandOperator(Token name, MacroExpander expander, DirectiveReader reader) {
        if (!List.of(NAMES).contains(name.text())) {
            return reportError(name, "`" + name + "` is forbidden by `#pragma GCC poison`", expander);
        }
        boolean asksForFile = name.text().startsWith("__has_include");
        List<Token> operand = readOperand(expander, asksForFile || name.is("_Pragma") || name.is("__has_attribute"));
        if (operand == null || operand.isEmpty()) {
            return reportError(name, "`" + name + "` needs an operand in parentheses", expander);
        }
        if (asksForFile) {
            return hasInclude(name, operand, expander, reader);
        }
        Token first = operand.get(0);
        boolean takesString = name.is("_Pragma") || name.is("__has_warning");
        if (first.kind() != (takesString ? TokenKind.STRING : TokenKind.IDENTIFIER)
                || (operand.size() > 1 && !name.is("__has_c_attribute"))) {
            return reportError(name, "`" + name + "` takes " + (takesString ? "one string" : "one name"), expander);
        }
        return name.is("_Pragma")
                ? PragmaHandler.handleOperator(first, expander.call(), reader)
                : number(name, CompilerFeatures.has(name.text(), first.text()) ? 1 : 0);
    }

    private static @Nullable List<Token> readOperand(MacroExpander expander, boolean expands) {
        if (!expander.nextIs("(")) {
            return null;
        }
        expander.nextUnexpanded();
        boolean expanding = expands && !expander.nextIs("<");
        List<Token> operand = new ArrayList<>();
        while (!expander.nextIs(";")) {
            Token token = expanding && operand.isEmpty() ? expander.next() : expander.nextUnexpanded();
            if (token == null) {
                break;
            }
            if (token.is(")")) {
                expander.extendCall(token);
                return operand;
            }
            operand.add(token);
        }
        return null;
    }

    private static Token hasInclude(Token name, List<Token> operand, MacroExpander expander, DirectiveReader reader) {
        HeaderName request = HeaderName.of(operand, name.is("__has_include_next"), reader.file);
        if (!expander.isInDirective()) {
            return reportError(name, "`" + name + "` works only in `#if` and `#elif`", expander);
        }
        if (request == null) {
            return reportError(name, "`" + name + "` takes \"file\" or <file>", expander);
        }
        expander.unit.inComputedCondition |= !isWrittenOut(name, operand.get(0));
        try {
            return number(name, request.isCompilersOwn() || expander.unit.headers.find(request) != null ? 1 : 0);
        } catch (IOException thereButUnreadable) {
            return number(name, 1);
        }
    }

    /** False also where a macro only passes one of them on, as in {@code __has_include(SAME("a.h"))}. */
    private static boolean isWrittenOut(Token operator, Token operand) {
        if (operator.has(Token.IN_BODY) || operand.has(Token.IN_BODY)) {
            return false;
        }
        Span before = operator.spelling();
        int end = operand.spelling().start();
        return before.end() < end
                && before.file().text().substring(before.end(), end).strip().equals("(");
    }

    private static Token reportError(Token name, String message, MacroExpander expander) {
        expander.unit.report(expander.locate(name), DiagnosticCode.INVALID_DIRECTIVE, message);
        return name.asReported();
    }

    private static Token number(Token name, long value) {
        return name.replacedBy(TokenKind.NUMBER, Long.toString(value));
    }

    private static Token string(Token name, String value) {
        return name.replacedBy(TokenKind.STRING, '"' + MacroSubstitution.escape(value) + '"');
    }
}
