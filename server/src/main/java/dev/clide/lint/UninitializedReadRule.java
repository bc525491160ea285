package dev.clide.lint;

import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.lint.flow.ControlRegion;
import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.TokenRange;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import dev.clide.lint.flow.TraceStep.Access.Kind;
import dev.clide.lint.replay.CornerCaseFinder.CornerCase;
import dev.clide.source.DiagnosticCode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A read of a variable, or of a private or local element, to which nothing can have been written. */
final class UninitializedReadRule {
    /** The addresses from the first up to, but not including, the end. */
    private record Range(long first, long end) {
        static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** What the accesses so far may have written of one uninitialized memory. */
    private static final class Written {
        private static final int MOST_RANGES = 64;
        private final List<Range> ranges = new ArrayList<>();

        void add(Range range) {
            if (ranges.size() == MOST_RANGES || range.equals(Range.ALL)) {
                ranges.clear();
                ranges.add(Range.ALL);
            } else if (!coversAll()) {
                ranges.add(range);
            }
        }

        boolean coversAll() {
            return !ranges.isEmpty() && ranges.get(0).equals(Range.ALL);
        }

        boolean overlaps(long first, long end) {
            for (Range range : ranges) {
                if (range.first() < end && first < range.end()) {
                    return true;
                }
            }
            return false;
        }
    }

    private final LintContext context;
    private final Trace trace;
    private final Written[] written;
    private final Set<TokenRange> reported = new HashSet<>();

    private UninitializedReadRule(LintContext context, Trace trace) {
        this.context = context;
        this.trace = trace;
        this.written = new Written[trace.memories().size()];
        for (MemoryObject memory : trace.memories()) {
            written[memory.id()] = new Written();
            if (!memory.uninitialized()) {
                written[memory.id()].add(Range.ALL);
            }
        }
    }

    static void check(LintContext context) {
        if (context.trace != null) {
            UninitializedReadRule rule = new UninitializedReadRule(context, context.trace);
            context.trace.uninitializedReads().forEach(rule::reportVariable);
            rule.checkMemoryObjects();
        }
    }

    private void reportVariable(Trace.UninitializedRead read) {
        if (reported.add(read.declaration())) {
            String message = "`" + read.name() + "` is read before it has a value"
                    + (read.onFirstIteration() ? ", on the loop's first pass" : "");
            context.report(LintFinding.of(DiagnosticCode.UNINITIALIZED_READ, read.site(), message)
                    .withNote(read.declaration(), "`" + read.name() + "` is declared here without one"));
        }
    }

    private void checkMemoryObjects() {
        List<TraceStep.Access> accesses = trace.accesses();
        for (int at = 0; at < accesses.size(); at++) {
            TraceStep.Access access = accesses.get(at);
            MemoryObject memory = access.address().target();
            if (memory == null) {
                recordUnknownWrite(access);
            } else if (!written[memory.id()].coversAll()) {
                if (access.kind() == Kind.READ || access.kind() == Kind.ATOMIC) {
                    checkRead(at, memory);
                }
                if (access.kind() != Kind.READ) {
                    written[memory.id()].add(range(access, memory));
                }
            }
        }
    }

    /** A write through a pointer that could lead anywhere. */
    private void recordUnknownWrite(TraceStep.Access access) {
        for (MemoryObject memory : access.kind() == Kind.READ ? List.<MemoryObject>of() : trace.memories()) {
            if (mayChange(access, memory)) {
                written[memory.id()].add(Range.ALL);
            }
        }
    }

    private static boolean mayChange(TraceStep.Access access, MemoryObject memory) {
        MemoryObject target = access.address().target();
        boolean mayLeadThere = target == null
                ? access.space() == memory.space() || access.space() == AddressSpace.GENERIC
                : target.id() == memory.id();
        return access.kind() != Kind.READ && mayLeadThere;
    }

    private Range range(TraceStep.Access write, MemoryObject memory) {
        Long fixed = write.address().fixedAddress();
        if (write.kind() == Kind.ESCAPE
                || write.bytes() == memory.bytes()
                || (fixed == null && !context.cornerCases(trace).boundsAllAddresses(write))) {
            return Range.ALL;
        }
        if (fixed != null) {
            return new Range(fixed, fixed + write.bytes());
        }
        long first = Long.MAX_VALUE;
        long end = Long.MIN_VALUE;
        for (CornerCase corner : context.cornerCases(trace).of(write)) {
            Long address = corner.address();
            if (address == null || !memory.contains(address, write.bytes())) {
                return Range.ALL;
            }
            first = Math.min(first, address);
            end = Math.max(end, address + write.bytes());
        }
        return first < end ? new Range(first, end) : Range.ALL;
    }

    private void checkRead(int at, MemoryObject memory) {
        TraceStep.Access read = trace.accesses().get(at);
        Written before = written[memory.id()];
        Long fixed = read.address().fixedAddress();
        if (reported.contains(memory.declaration())
                || (fixed != null && before.overlaps(fixed, fixed + read.bytes()))) {
            return;
        }
        for (CornerCase corner : context.cornerCases(trace).of(read)) {
            Long address = corner.address();
            boolean uninitialized = address == null
                    ? !before.overlaps(Long.MIN_VALUE, Long.MAX_VALUE)
                    : memory.contains(address, read.bytes()) && !before.overlaps(address, address + read.bytes());
            if (uninitialized && corner.reached() && (corner.first() || !isChangedInLoop(at, memory))) {
                report(read, memory, corner);
                return;
            }
        }
    }

    /** Whether the rest of the outermost loop round a read may write what a later pass reads. */
    private boolean isChangedInLoop(int at, MemoryObject memory) {
        ControlRegion loop = trace.accesses().get(at).region().outermostLoop();
        for (TraceStep.Access later :
                trace.accesses().subList(at, trace.accesses().size())) {
            if (later.region().outermostLoop() != loop) {
                return false;
            }
            if (mayChange(later, memory)) {
                return true;
            }
        }
        return false;
    }

    private void report(TraceStep.Access read, MemoryObject memory, CornerCase corner) {
        reported.add(memory.declaration());
        Long address = corner.address();
        String witness = AccessMessages.describe(
                read, corner, address == null ? memory.name() : memory.describeField(address, read.bytes()));
        String advice = memory.space() == AddressSpace.LOCAL ? "\nlocal memory does not start at zero" : "";
        context.report(LintFinding.of(
                        DiagnosticCode.UNINITIALIZED_READ,
                        read.site(),
                        witness + ", but nothing has been written there" + advice)
                .withNote(memory.declaration(), "`" + memory.name() + "` is declared here without a value")
                .reachedFrom(read.position()));
    }
}
