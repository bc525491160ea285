package dev.clide.lint;

import dev.clide.language.semantics.builtin.Target;
import dev.clide.language.semantics.type.AddressSpace;
import dev.clide.language.semantics.type.Layout;
import dev.clide.lint.flow.MemoryObject;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.flow.TraceStep;
import dev.clide.lint.replay.LaneValues;
import dev.clide.lint.replay.SampleLaunch;
import dev.clide.lint.replay.TraceReplay;
import dev.clide.source.DiagnosticCode;
import java.util.BitSet;

/** Neighbouring work-items that use global elements far apart, which a GPU cannot fetch together. */
final class StridedAccessRule implements TraceReplay.Observer {
    /** A GPU fetches at least this many bytes at once. */
    private static final long SECTOR = 32;

    /** A few elements in a row for each work-item, such as the channels of a pixel, still share their fetches. */
    private static final long FEW = 4;

    /** The first three work-items of the first row. */
    private static final long NEIGHBOURS = 0b111;

    private final LintContext context;
    private final Trace trace;
    private final BitSet reportedBuffers = new BitSet();

    private StridedAccessRule(LintContext context, Trace trace) {
        this.context = context;
        this.trace = trace;
    }

    static void check(LintContext context) {
        Trace trace = context.trace;
        Target.Device device = context.target.device();
        if (trace == null
                || device == null
                || !device.gpu()
                || !trace.isKernel()
                || (trace.root().contents() & TraceStep.GLOBAL) == 0) {
            return;
        }
        long[] size = context.groupSize(trace);
        if (size[0] > 2) {
            TraceReplay.run(
                    trace, SampleLaunch.ofGroup(size, 2, SampleLaunch.LARGE), new StridedAccessRule(context, trace));
        }
    }

    @Override
    public int observedSpaces() {
        return TraceStep.GLOBAL;
    }

    @Override
    public void onAccess(TraceStep.Access access, LaneValues address, long lanes, long perhaps, TraceReplay replay) {
        MemoryObject buffer = trace.memoryAt(address.get(0));
        Layout element = buffer == null ? null : Layout.of(buffer.elementType());
        if (buffer == null
                || element == null
                || element.size() == 0
                || buffer.space() != AddressSpace.GLOBAL
                || reportedBuffers.get(buffer.id())
                || (lanes & address.certain() & NEIGHBOURS) != NEIGHBOURS) {
            return;
        }
        long stride = address.get(1) - address.get(0);
        long bytes = Math.abs(stride);
        if (stride == address.get(2) - address.get(1)
                && bytes >= SECTOR
                && bytes > FEW * Math.max(element.size(), access.bytes())) {
            reportedBuffers.set(buffer.id());
            boolean guessed = access.address().dependsOn(Term.ARGUMENT | Term.DATA)
                    && bytes / element.size() >= SampleLaunch.SMALLEST_LARGE;
            String message = "work-items 0 and 1 " + (access.kind() == TraceStep.Access.Kind.READ ? "read" : "write")
                    + " elements of `" + buffer.name() + "` that are "
                    + (guessed ? "a whole row or block" : bytes / element.size())
                    + " apart, so the GPU cannot combine their accesses\n"
                    + "let `get_global_id(0)` step through neighbouring elements, or pass the data through local memory";
            context.report(LintFinding.of(DiagnosticCode.STRIDED_ACCESS, access.site(), message)
                    .reachedFrom(access.position()));
        }
    }
}
