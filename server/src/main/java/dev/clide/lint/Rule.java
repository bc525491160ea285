package dev.clide.lint;

import dev.clide.source.Severity;
import java.util.Locale;
import java.util.function.Consumer;

/** The rules. A code is a rule's name in lower case with hyphens, and is part of the public interface. */
enum Rule {
    DIVERGENT_BARRIER(Severity.WARNING, DivergentBarrier::check),
    MISSING_BARRIER(Severity.WARNING, MissingBarrier::check),
    DATA_RACE(Severity.WARNING, DataRace::check),
    OUT_OF_BOUNDS(Severity.WARNING, OutOfBounds::check),
    UNINITIALIZED_READ(Severity.WARNING, UninitializedRead::check),
    LOCAL_MEMORY_LIMIT(Severity.WARNING, LocalMemoryLimit::check),
    WORK_GROUP_LIMIT(Severity.WARNING, WorkGroupLimit::check),
    DOUBLE_LITERAL(Severity.HINT, DoubleLiteral::check),
    STRIDED_ACCESS(Severity.HINT, StridedAccess::check);

    final String code = name().toLowerCase(Locale.ROOT).replace('_', '-');
    final Severity severity;

    @SuppressWarnings("ImmutableEnumChecker") // A reference to a static method has no state.
    final Consumer<Subject> check;

    Rule(Severity severity, Consumer<Subject> check) {
        this.severity = severity;
        this.check = check;
    }
}
