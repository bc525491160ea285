package dev.clide.lint;

import dev.clide.lint.flow.Position;
import dev.clide.lint.flow.Site;
import dev.clide.source.Diagnostic;
import dev.clide.source.Fix;
import dev.clide.source.Span;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A rule's finding. It holds sites and no lines, so that it can be kept while edits move its function. */
@FunctionalInterface
interface Fault {
    /** Null if it does not apply as things now stand. */
    @Nullable
    Diagnostic locate(Locator locator);

    static Fault of(Rule rule, Site site, String message) {
        return of(rule, site, locator -> message);
    }

    static Fault of(Rule rule, Site site, Function<Locator, String> message) {
        return locator -> Diagnostic.of(locator.span(site), rule.severity, rule.code, message.apply(locator));
    }

    default Fault noting(@Nullable Site site, String note) {
        return site == null ? this : then((found, locator) -> found.withNote(locator.span(site), note));
    }

    /** Points at the call, for a fault that lies in a helper. */
    default Fault reachedFrom(Position position) {
        Site caller = position.inCaller().statement();
        return caller.body() == position.statement().body() ? this : noting(caller, "reached from here");
    }

    default Fault fixedBy(Function<Locator, @Nullable Fix> repair) {
        return then((found, locator) -> {
            Fix fix = repair.apply(locator);
            return fix == null ? found : found.withFix(fix);
        });
    }

    /** For a kernel that is right as a single task. */
    default Fault ifLaunchedWider() {
        return then((found, locator) -> {
            Span launch = locator.widerLaunch();
            return launch == null ? null : found.withNote(launch, "launched on more than one work-item here");
        });
    }

    private Fault then(BiFunction<Diagnostic, Locator, @Nullable Diagnostic> change) {
        return locator -> {
            Diagnostic found = locate(locator);
            return found == null ? null : change.apply(found, locator);
        };
    }
}
