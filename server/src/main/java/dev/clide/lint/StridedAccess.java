package dev.clide.lint;

import dev.clide.lint.flow.Memory;
import dev.clide.lint.flow.Step;
import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Trace;
import dev.clide.lint.replay.Lanes;
import dev.clide.lint.replay.Launch;
import dev.clide.lint.replay.Replay;
import dev.clide.semantics.builtin.Target;
import dev.clide.semantics.type.AddressSpace;
import dev.clide.semantics.type.Layout;
import java.util.BitSet;

/** Neighbouring work-items that use global elements far apart, which a GPU cannot fetch together. */
final class StridedAccess implements Replay.Observer {
    /** A GPU fetches at least this many bytes at once. */
    private static final long SECTOR = 32;

    /** A few elements in a row for each work-item, such as the channels of a pixel, still share their fetches. */
    private static final long FEW = 4;

    /** The first three work-items of the first row. */
    private static final long NEIGHBOURS = 0b111;

    private final Subject subject;
    private final Trace trace;
    private final BitSet blamedBuffers = new BitSet();

    private StridedAccess(Subject subject, Trace trace) {
        this.subject = subject;
        this.trace = trace;
    }

    static void check(Subject subject) {
        Trace trace = subject.trace;
        Target.Device device = subject.target.device();
        if (trace == null
                || device == null
                || !device.gpu()
                || !trace.isKernel()
                || (trace.root().contents() & Step.GLOBAL) == 0) {
            return;
        }
        long[] size = subject.groupSize(trace);
        if (size[0] > 2) {
            Replay.run(trace, Launch.ofGroup(size, 2, Launch.LARGE), new StridedAccess(subject, trace));
        }
    }

    @Override
    public int interest() {
        return Step.GLOBAL;
    }

    @Override
    public void access(Step.Access access, Lanes address, long lanes, long perhaps, Replay replay) {
        Memory buffer = trace.memoryAt(address.get(0));
        Layout element = buffer == null ? null : Layout.of(buffer.elementType());
        if (buffer == null
                || element == null
                || element.size() == 0
                || buffer.space() != AddressSpace.GLOBAL
                || blamedBuffers.get(buffer.id())
                || (lanes & address.certain() & NEIGHBOURS) != NEIGHBOURS) {
            return;
        }
        long stride = address.get(1) - address.get(0);
        long bytes = Math.abs(stride);
        if (stride == address.get(2) - address.get(1)
                && bytes >= SECTOR
                && bytes > FEW * Math.max(element.size(), access.bytes())) {
            blamedBuffers.set(buffer.id());
            boolean guessed = access.address().dependsOn(Term.ARGUMENT | Term.DATA)
                    && bytes / element.size() >= Launch.SMALLEST_LARGE;
            String message = "work-items 0 and 1 " + (access.kind() == Step.Access.Kind.READ ? "read" : "write")
                    + " elements of `" + buffer.name() + "` that are "
                    + (guessed ? "a whole row or block" : bytes / element.size())
                    + " apart, so the GPU cannot combine their accesses\n"
                    + "let `get_global_id(0)` step through neighbouring elements, or pass the data through local memory";
            subject.report(Fault.of(Rule.STRIDED_ACCESS, access.site(), message).reachedFrom(access.position()));
        }
    }
}
