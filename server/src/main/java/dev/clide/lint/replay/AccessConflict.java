package dev.clide.lint.replay;

import dev.clide.lint.flow.Term;
import dev.clide.lint.flow.Term.Op;
import dev.clide.lint.flow.TraceStep;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Two work-items' accesses to one element, of which at least one changes it, with nothing to order them.
 *
 * @param barrier one that stands between them but does not fence their memory
 */
public record AccessConflict(WorkItemAccess earlier, WorkItemAccess later, TraceStep.@Nullable Sync barrier) {
    public boolean isAtOneSite() {
        return earlier.access().site().equals(later.access().site());
    }

    /** Whether both work-items read the element and write it back, as in {@code sum[0] += x}. */
    public boolean isUpdate() {
        if (!earlier.reads() || !later.writes()) {
            return false;
        }
        TraceStep.Access read = earlier.access();
        TraceStep.Access write = later.access();
        Term stored = write.stored();
        List<Term> readers = read.guard().conjuncts();
        if (write.guard().conjuncts().stream().anyMatch(each -> picksOneWorkItem(each) && !readers.contains(each))
                && !read.guard().isStructurallyEqual(write.guard())) {
            return false;
        }
        return read.address() == write.address()
                || (stored != null
                        && read.address().isStructurallyEqual(write.address())
                        && stored.find(Op.LOAD).stream().anyMatch(load -> load.operand(0) == read.address()));
    }

    private static boolean picksOneWorkItem(Term condition) {
        return condition.op() == Op.EQUAL && condition.dependsOn(Term.ITEM) && !condition.dependsOn(Term.DATA);
    }

    /** False for the races that people write on purpose, and for those that the data may well rule out. */
    public boolean isHarmful() {
        if (earlier.isExchange() || later.isExchange()) {
            // A plain read may fetch the value to compare with, and a store under a condition may release a lock.
            WorkItemAccess plain = earlier.isExchange() ? later : earlier;
            return !earlier.reads() && !plain.dataDependent() && !plain.addressFromData();
        }
        if (earlier.addressFromData() && later.addressFromData()) {
            return isUpdate() && isHistogramUpdate(later.access());
        }
        if (mayBeSoleWorkItem(earlier) || mayBeSoleWorkItem(later)) {
            return !(mayBeSoleWorkItem(earlier) && mayBeSoleWorkItem(later))
                    && earlier.access().contents() == TraceStep.LOCAL
                    && dependsOnOrder();
        }
        if (earlier.addressFromData() != later.addressFromData() && earlier.dataDependent() && later.dataDependent()) {
            // As in a graph search, where the tests keep a node and its new neighbours apart.
            return false;
        }
        if (earlier.isAtomic() || later.isAtomic()) {
            return !isTestBeforeAtomic(earlier, later) && !isTestBeforeAtomic(later, earlier);
        }
        return dependsOnOrder();
    }

    private boolean dependsOnOrder() {
        return !earlier.writes()
                || !later.writes()
                || (earlier.stored() != later.stored()
                        && storesKnownValue(earlier)
                        && storesKnownValue(later)
                        && !(earlier.dataDependent() && later.dataDependent()));
    }

    static boolean storesKnownValue(WorkItemAccess write) {
        Term stored = write.access().stored();
        return stored != null && !stored.dependsOn(Term.UNKNOWN);
    }

    /** Whether a ticket or a match in the data lets a work-item in, so that there may be only one. */
    private static boolean mayBeSoleWorkItem(WorkItemAccess use) {
        if (!use.dataDependent()) {
            return false;
        }
        Term guard = use.access().guard();
        return !guard.find(Op.TICKET).isEmpty() || guard.conjuncts().stream().anyMatch(AccessConflict::matchesId);
    }

    private static boolean matchesId(Term condition) {
        if (condition.op() != Op.EQUAL || !condition.dependsOn(Term.DATA)) {
            return false;
        }
        Term left = condition.operand(0);
        Term right = condition.operand(1);
        return (left.dependsOn(Term.ITEM) && !left.dependsOn(Term.DATA))
                || (right.dependsOn(Term.ITEM) && !right.dependsOn(Term.DATA));
    }

    /** As in {@code if (x < *best) atomic_min(best, x)}. */
    private static boolean isTestBeforeAtomic(WorkItemAccess read, WorkItemAccess atomic) {
        return read.reads()
                && atomic.access().guard().find(Op.LOAD).stream()
                        .anyMatch(load -> load.operand(0) == read.access().address());
    }

    /**
     * Indices from data may be a permutation. They are not if the kernel counts how often each comes, or if it first
     * squeezes them into a small range.
     */
    private static boolean isHistogramUpdate(TraceStep.Access write) {
        Term address = write.address();
        Term stored = write.stored();
        if (stored == null || !address.find(Op.TICKET).isEmpty()) {
            return false;
        }
        Term sum = stored.op() == Op.CONVERT ? stored.operand(0) : stored;
        return (sum.op() == Op.ADD && sum.operand(1).is(1))
                || (address.op() == Op.ADD && hasSmallRange(address.operand(1)));
    }

    private static boolean hasSmallRange(Term index) {
        return switch (index.op()) {
            case MULTIPLY -> index.operand(1).isConstant() && hasSmallRange(index.operand(0));
            case CONVERT -> index.type().bytes() == 1 || hasSmallRange(index.operand(0));
            case LOAD -> index.value() == 1;
            case AND, REMAINDER, MIN -> index.operand(1).isUniform();
            default -> false;
        };
    }
}
