package dev.clide.semantics;

import dev.clide.source.Severity;
import dev.clide.syntax.Finding;
import dev.clide.syntax.Node;
import java.util.Locale;

/** The kinds of thing that the type checker reports. Each one's code is its name in lower case, and is public. */
enum Fault {
    ADDRESS_SPACE,
    AMBIGUOUS_CALL,
    ARGUMENT_COUNT,
    INCOMPLETE_TYPE,
    INVALID_ATTRIBUTE,
    INVALID_CAST,
    INVALID_DECLARATION,
    INVALID_INITIALIZER,
    INVALID_LITERAL,
    INVALID_OPERANDS,
    INVALID_STATEMENT,
    INVALID_SWIZZLE,
    KERNEL_SIGNATURE,
    NESTING_LIMIT,
    NO_MATCHING_OVERLOAD,
    NOT_ASSIGNABLE,
    NOT_CONSTANT,
    RECURSION,
    REDEFINITION,
    STATIC_ASSERT,
    TYPE_MISMATCH,
    UNAVAILABLE,
    UNDECLARED_NAME,
    UNKNOWN_MEMBER,
    UNKNOWN_TYPE,
    DIVISION_BY_ZERO(Severity.WARNING),
    EXCESS_INITIALIZER(Severity.WARNING),
    MISSING_RETURN(Severity.WARNING),
    POINTER_MISMATCH(Severity.WARNING),
    UNDEFINED_FUNCTION(Severity.WARNING),
    UNSUPPORTED_LANGUAGE(Severity.INFO),
    UNUSED_NAME(Severity.HINT);

    final Severity severity;

    Fault() {
        this(Severity.ERROR);
    }

    Fault(Severity severity) {
        this.severity = severity;
    }

    String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    Finding at(int first, int last, String message) {
        return Finding.of(first, last, severity, code(), message);
    }

    Finding at(Node node, String message) {
        return at(node.first(), node.last(), message);
    }
}
