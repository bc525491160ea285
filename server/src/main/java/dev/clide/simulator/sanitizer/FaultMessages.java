package dev.clide.simulator.sanitizer;

import static dev.clide.source.DiagnosticCode.DATA_RACE;
import static dev.clide.source.DiagnosticCode.DIVERGENT_BARRIER;
import static dev.clide.source.DiagnosticCode.INVALID_OPERATION;
import static dev.clide.source.DiagnosticCode.MISSING_BARRIER;
import static dev.clide.source.DiagnosticCode.OUT_OF_BOUNDS;
import static dev.clide.source.DiagnosticCode.UNINITIALIZED_READ;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.simulator.machine.AccessSite;
import dev.clide.simulator.machine.Fault;
import dev.clide.simulator.machine.NdRange;
import dev.clide.simulator.machine.Taint;
import dev.clide.simulator.machine.WorkGroup;
import dev.clide.simulator.sanitizer.RaceDetector.Race;
import dev.clide.simulator.sanitizer.RaceDetector.Side;
import dev.clide.source.Diagnostic;
import dev.clide.source.Span;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Words a fault, with the work-item and the element as its witnesses. */
public final class FaultMessages {
    private static final Pattern CALL = Pattern.compile("\\w+\\s*\\(");

    private FaultMessages() {}

    public static Diagnostic describe(WorkGroup group, int lane, Fault fault) {
        NdRange range = group.range();
        String who = "work-item " + id(range, group.index(), lane) + " ";
        Span span = fault.span();
        if (fault instanceof Fault.OfAccess access) {
            return describe(who + verb(access.site()), access);
        } else if (fault instanceof Fault.TaintedUse use) {
            return describe(who, use, group.taints.origin(use.taint()));
        } else if (fault instanceof Fault.IndexOutOfRange index) {
            return Diagnostic.error(
                    span,
                    OUT_OF_BOUNDS,
                    who + "uses index " + index.index() + " of `"
                            + index.array().text() + "`, whose length is " + index.length());
        } else if (fault instanceof Fault.OutsideImage pixel) {
            return Diagnostic.error(
                    span,
                    OUT_OF_BOUNDS,
                    who + (pixel.writes() ? "writes" : "reads") + " pixel " + NdRange.text(pixel.coordinates())
                            + ", outside `" + pixel.image() + "`, whose size is "
                            + pixel.extent().stream().map(String::valueOf).collect(Collectors.joining(" × ")));
        } else if (fault instanceof Fault.Divergence divergence) {
            String subGroup = divergence.ofSubGroup() ? "sub-group " + lane / range.subGroupSize() + " of " : "";
            return Diagnostic.error(
                    span,
                    DIVERGENT_BARRIER,
                    "only " + divergence.arrived() + " of the " + divergence.expected() + " work-items of " + subGroup
                            + groupName(range, group.index()) + " reach this " + divergence.what());
        } else if (fault instanceof Fault.DifferentArguments call) {
            return Diagnostic.error(
                    span,
                    DIVERGENT_BARRIER,
                    who + "gives this " + call.what() + " other arguments than the rest of its group");
        } else if (fault instanceof Fault.DivisionByZero division) {
            return Diagnostic.error(span, INVALID_OPERATION, who + "uses the result of an integer division by zero")
                    .withNote(division.use(), "it is used here");
        }
        return Diagnostic.error(span, INVALID_OPERATION, who + ((Fault.InvalidOperation) fault).what());
    }

    private static Diagnostic describe(String subject, Fault.OfAccess fault) {
        Span span = fault.span();
        if (fault instanceof Fault.OutOfBounds access) {
            Diagnostic outside = Diagnostic.error(
                    span, OUT_OF_BOUNDS, subject + ElementNames.outside(access.extent(), access.offset()));
            return access.offset() < 0 ? outside.withDetail(new Diagnostic.BeforeStart()) : outside;
        } else if (fault instanceof Fault.InvalidPointer access) {
            String pointer = access.isNull() ? "a null pointer" : "a pointer that points into no buffer or variable";
            return Diagnostic.error(span, OUT_OF_BOUNDS, subject + "through " + pointer);
        } else if (fault instanceof Fault.Misaligned access) {
            return Diagnostic.error(
                    span,
                    INVALID_OPERATION,
                    subject + access.site().bytes() + " bytes at byte " + access.offset() + " of "
                            + ElementNames.whole(access.allocation().name()) + ", which is not a multiple of "
                            + access.site().alignment() + " as the type requires"
                            + "\nvloadn and vstoren need only the alignment of one component");
        }
        return Diagnostic.error(
                span,
                INVALID_OPERATION,
                subject
                        + ElementNames.whole(
                                ((Fault.Forbidden) fault).allocation().name()) + ", which is "
                        + (fault.site().kind().writes() ? "read-only" : "write-only"));
    }

    private static Diagnostic describe(String who, Fault.TaintedUse use, Taint.Origin origin) {
        if (!Taint.isUnset(use.taint())) {
            return Diagnostic.error(
                            use.span(),
                            INVALID_OPERATION,
                            who + "makes an address from `" + origin.span().text() + "`, which overflows `"
                                    + origin.name() + "`\ncompute it in a wider or an unsigned type")
                    .withNote(origin.span(), "it overflows here");
        }
        String what =
                switch (use.use()) {
                    case BRANCH -> "branches on an uninitialized value";
                    case ADDRESS -> "makes an address or an index from an uninitialized value";
                    case OUTPUT ->
                        "writes an uninitialized value "
                                + (CALL.matcher(use.span().text()).lookingAt() ? "in" : "to") + " `"
                                + use.span().text() + "`";
                };
        return Diagnostic.error(use.span(), UNINITIALIZED_READ, who + what)
                .withNote(
                        origin.span(),
                        switch (origin.name()) {
                            case "" -> "it comes from here";
                            case Taint.Origin.RESULT -> "it comes from this function, which ends without a `return`";
                            default -> "it comes from `" + origin.name() + "`, which is declared here";
                        });
    }

    /** It is put at the read, or else at the later of the writes. */
    static Diagnostic describe(NdRange range, Race race) {
        boolean earlierReads = !race.earlier().site().kind().writes();
        Side own = earlierReads ? race.earlier() : race.later();
        Side other = earlierReads ? race.later() : race.earlier();
        Span here = own.site().span();
        Span there = other.site().span();
        boolean local = race.allocation().space() == AddressSpace.LOCAL;
        String where = !here.equals(there)
                ? "on line " + (there.line() + 1)
                        + (there.file().isSameFile(here.file())
                                ? ""
                                : " of " + there.file().name())
                : own.site().kind().writes() ? "too" : "here";
        String missing = race.earlier().lane() < 0
                ? "before the copy is waited for"
                : race.lacksFence()
                        ? "and the barrier between lacks `CLK_" + (local ? "LOCAL" : "GLOBAL") + "_MEM_FENCE`"
                        : local ? "with no barrier between" : "with nothing to order the two";
        Diagnostic found = Diagnostic.error(
                here,
                local ? MISSING_BARRIER : DATA_RACE,
                subject(range, own) + ElementNames.at(race.allocation(), race.offset()) + ", which "
                        + subject(range, other) + where + ", " + missing);
        return here.equals(there) ? found : found.withNote(there, subject(range, other) + "it here");
    }

    private static String subject(NdRange range, Side side) {
        String who = side.lane() < 0
                ? "the copy of " + groupName(range, side.group())
                : "work-item " + id(range, side.group(), side.lane());
        return who + " " + verb(side.site());
    }

    private static String verb(AccessSite site) {
        return !site.kind().writes() ? "reads " : site.kind().isAtomic() ? "updates " : "writes ";
    }

    static String id(NdRange range, long group, int lane) {
        return NdRange.text(range.globalId(group, lane));
    }

    private static String groupName(NdRange range, long group) {
        return "work-group " + NdRange.text(range.groupId(group));
    }
}
