package dev.clide.lint;

import dev.clide.lint.flow.Memory;
import dev.clide.lint.flow.Region;
import dev.clide.lint.flow.Site;
import dev.clide.lint.flow.Step;
import dev.clide.lint.flow.Step.Access.Kind;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Corners.Corner;
import dev.clide.semantics.type.AddressSpace;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A read of a variable, or of a private or local element, to which nothing can have been written. */
final class UninitializedRead {
    /** The addresses from the first up to, but not including, the end. */
    private record Range(long first, long end) {
        static final Range ALL = new Range(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    /** What the accesses so far may have written of one blank memory. */
    private static final class Written {
        private static final int MOST_RANGES = 64;
        private final List<Range> ranges = new ArrayList<>();

        void add(Range range) {
            if (ranges.size() == MOST_RANGES || range.equals(Range.ALL)) {
                ranges.clear();
                ranges.add(Range.ALL);
            } else if (!isAll()) {
                ranges.add(range);
            }
        }

        boolean isAll() {
            return !ranges.isEmpty() && ranges.get(0).equals(Range.ALL);
        }

        boolean meets(long first, long end) {
            for (Range range : ranges) {
                if (range.first() < end && first < range.end()) {
                    return true;
                }
            }
            return false;
        }
    }

    private final Subject subject;
    private final Trace trace;
    private final Written[] written;
    private final Set<Site> blamed = new HashSet<>();

    private UninitializedRead(Subject subject, Trace trace) {
        this.subject = subject;
        this.trace = trace;
        this.written = new Written[trace.memories().size()];
        for (Memory memory : trace.memories()) {
            written[memory.id()] = new Written();
            if (!memory.blank()) {
                written[memory.id()].add(Range.ALL);
            }
        }
    }

    static void check(Subject subject) {
        if (subject.trace != null) {
            UninitializedRead rule = new UninitializedRead(subject, subject.trace);
            subject.trace.blankReads().forEach(rule::variable);
            rule.memories();
        }
    }

    private void variable(Trace.BlankRead read) {
        if (blamed.add(read.declaration())) {
            String message = "`" + read.name() + "` is read before it has a value"
                    + (read.onFirstPass() ? ", on the loop's first pass" : "");
            subject.report(Fault.of(Rule.UNINITIALIZED_READ, read.site(), message)
                    .noting(read.declaration(), "`" + read.name() + "` is declared here without one"));
        }
    }

    private void memories() {
        List<Step.Access> accesses = trace.accesses();
        for (int at = 0; at < accesses.size(); at++) {
            Step.Access access = accesses.get(at);
            Memory memory = access.address().target();
            if (memory == null) {
                scatter(access);
            } else if (!written[memory.id()].isAll()) {
                if (access.kind() == Kind.READ || access.kind() == Kind.ATOMIC) {
                    read(at, memory);
                }
                if (access.kind() != Kind.READ) {
                    written[memory.id()].add(range(access, memory));
                }
            }
        }
    }

    /** A write through a pointer that could lead anywhere. */
    private void scatter(Step.Access access) {
        for (Memory memory : access.kind() == Kind.READ ? List.<Memory>of() : trace.memories()) {
            if (mayChange(access, memory)) {
                written[memory.id()].add(Range.ALL);
            }
        }
    }

    private static boolean mayChange(Step.Access access, Memory memory) {
        Memory target = access.address().target();
        boolean mayLeadThere = target == null
                ? access.space() == memory.space() || access.space() == AddressSpace.GENERIC
                : target.id() == memory.id();
        return access.kind() != Kind.READ && mayLeadThere;
    }

    private Range range(Step.Access write, Memory memory) {
        Long fixed = write.address().fixedAddress();
        if (write.kind() == Kind.ESCAPE
                || (fixed == null && !subject.corners(trace).enclose(write))) {
            return Range.ALL;
        }
        if (fixed != null) {
            return new Range(fixed, fixed + write.bytes());
        }
        long first = Long.MAX_VALUE;
        long end = Long.MIN_VALUE;
        for (Corner corner : subject.corners(trace).of(write)) {
            Long address = corner.address();
            if (address == null || !memory.holds(address, write.bytes())) {
                return Range.ALL;
            }
            first = Math.min(first, address);
            end = Math.max(end, address + write.bytes());
        }
        return first < end ? new Range(first, end) : Range.ALL;
    }

    private void read(int at, Memory memory) {
        Step.Access read = trace.accesses().get(at);
        Written before = written[memory.id()];
        Long fixed = read.address().fixedAddress();
        if (blamed.contains(memory.declaration()) || (fixed != null && before.meets(fixed, fixed + read.bytes()))) {
            return;
        }
        for (Corner corner : subject.corners(trace).of(read)) {
            Long address = corner.address();
            boolean blank = address == null
                    ? !before.meets(Long.MIN_VALUE, Long.MAX_VALUE)
                    : memory.holds(address, read.bytes()) && !before.meets(address, address + read.bytes());
            if (blank && corner.reached() && (corner.first() || !isChangedInLoop(at, memory))) {
                report(read, memory, corner);
                return;
            }
        }
    }

    /** Whether the rest of the outermost loop round a read may write what a later pass reads. */
    private boolean isChangedInLoop(int at, Memory memory) {
        Region loop = outermostLoop(trace.accesses().get(at));
        for (Step.Access later : trace.accesses().subList(at, trace.accesses().size())) {
            if (outermostLoop(later) != loop) {
                return false;
            }
            if (mayChange(later, memory)) {
                return true;
            }
        }
        return false;
    }

    private Region outermostLoop(Step.Access access) {
        Region loop = trace.root();
        for (Region region = access.region(); region != null; region = region.outer()) {
            loop = region.repeats() ? region : loop;
        }
        return loop;
    }

    private void report(Step.Access read, Memory memory, Corner corner) {
        blamed.add(memory.declaration());
        Long address = corner.address();
        String witness = Witness.of(read, corner, address == null ? memory.name() : memory.element(address));
        String advice = memory.space() == AddressSpace.LOCAL ? "\nlocal memory does not start at zero" : "";
        subject.report(Fault.of(
                        Rule.UNINITIALIZED_READ, read.site(), witness + ", but nothing has been written there" + advice)
                .noting(memory.declaration(), "`" + memory.name() + "` is declared here without a value")
                .reachedFrom(read.position()));
    }
}
