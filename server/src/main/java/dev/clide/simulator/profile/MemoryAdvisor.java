package dev.clide.simulator.profile;

import dev.clide.language.semantics.type.Type;
import dev.clide.simulator.profile.Advice.Kind;
import java.util.ArrayList;
import java.util.List;

/** Advice on one access to memory. */
record MemoryAdvisor(SiteCounter counter, CostModel model, double totalCost) {
    /** Below this, a request is merely not aligned. */
    private static final double LEAST_EXCESS = 1.9;

    /** Neighbours that are this many elements apart are taken to walk down a column. */
    private static final int SHORTEST_ROW = 32;

    List<Advice> advice() {
        List<Advice> advice = new ArrayList<>();
        if (!counter.isLocal && isWorseThanCoalesced()) {
            advice.add(uncoalesced());
        } else if (counter.isLocal && counter.excess() >= LEAST_EXCESS && !isPaddedWell()) {
            advice.add(bankConflict());
        }
        if (counter.jumps.total() >= counter.lanes.total() / 2) {
            advice.add(
                    at(
                            Kind.STRIDED_LOOP,
                            model.jumping(counter),
                            verb() + " a new cache line of " + name() + " on each turn of the loop: the turns are "
                                    + counter.jumpBytes + " bytes apart",
                            "let each work-item go through neighbouring elements, since a CPU runs its whole loop before the next"));
        }
        double sharers = counter.lanes.total() * counter.site.bytes() / counter.distinctBytes.total();
        if (sharers >= 4) {
            advice.add(at(
                    Kind.ATOMIC_CONTENTION,
                    model.contention(counter),
                    Math.round(sharers) + " neighbouring work-items take turns to update one element of " + name(),
                    "combine their values in private or local memory first, and update it once for each work-group"));
        }
        return advice;
    }

    /** Work-items that share a few elements, as the rows of a product do, move less than if each had its own. And a request of two or three sectors is as small as most can be. */
    private boolean isWorseThanCoalesced() {
        double coalesced = counter.lanes.total() * counter.site.bytes() / SiteCounter.SECTOR_BYTES;
        return counter.excess() >= LEAST_EXCESS
                && counter.transfers.total() >= LEAST_EXCESS * Math.max(coalesced, 2 * counter.requests.total());
    }

    private Advice uncoalesced() {
        long stride = counter.stride();
        int bytes = counter.site.bytes();
        if (stride == 0) {
            return uncoalesced(
                    "neighbours' addresses are scattered",
                    "order the data or the work-items so that neighbours use neighbouring elements");
        } else if (stride <= bytes) {
            return uncoalesced(
                    "a sub-group takes a short piece of several rows",
                    "make the work-group wider in the dimension that runs along the row");
        } else if (stride >= (long) SHORTEST_ROW * bytes) {
            return uncoalesced(
                    "neighbours are a row apart, " + stride + " bytes",
                    "let `get_global_id(0)` run along the row, or transpose a tile in local memory");
        }
        return uncoalesced(
                "neighbours are " + stride + " bytes apart, and use " + bytes,
                "let neighbours use neighbouring elements: keep each field in an array of its own, or move whole vectors");
    }

    private Advice uncoalesced(String cause, String remedy) {
        // A CPU's scattering has a cost only where neighbours are a cache line apart or more.
        String finding = model == CostModel.CPU
                ? "a new cache line of " + name() + " for each work-item"
                : perRequest(counter.transfers) + " sectors of " + name() + " where " + perRequest(counter.fewest)
                        + " would do";
        return at(Kind.UNCOALESCED_ACCESS, model.scattering(counter), verb() + " " + finding + ": " + cause, remedy);
    }

    private Advice bankConflict() {
        long row = rowLength();
        boolean wantsPadding =
                row > 0 && row % 2 == 0 && counter.stride() > 0 && counter.stride() % (row * counter.site.bytes()) == 0;
        String finding = Math.round(counter.excess()) + "-way bank conflict";
        return wantsPadding
                ? at(
                        Kind.BANK_CONFLICT,
                        model.scattering(counter),
                        finding + ": pad " + name() + " to " + (row + 1),
                        "with rows of " + (row + 1) + " elements in place of " + row
                                + ", a column lies across the banks")
                : at(
                        Kind.BANK_CONFLICT,
                        model.scattering(counter),
                        finding + " in " + name()
                                + (counter.stride() == 0
                                        ? ""
                                        : ": neighbours are " + counter.stride() + " bytes apart"),
                        "let neighbours use neighbouring elements, or ones that are an odd number apart");
    }

    /** A sub-group that spans two padded rows meets itself in one bank, and more padding only moves that. */
    private boolean isPaddedWell() {
        return rowLength() % 2 == 1 && counter.excess() <= 2;
    }

    /** The last length of an array of arrays, else 0. */
    private long rowLength() {
        long length = 0;
        Type type = counter.type.canonical();
        while (type instanceof Type.Array outer && outer.element().canonical() instanceof Type.Array inner) {
            length = inner.length();
            type = inner;
        }
        return length;
    }

    private long perRequest(Tallies.Tally tally) {
        return Math.round(tally.total() / counter.requests.total());
    }

    private String verb() {
        return counter.site.kind().writes() ? "writes" : "reads";
    }

    private String name() {
        return "`" + counter.memory + "`";
    }

    private Advice at(Kind kind, double saving, String finding, String remedy) {
        return Advice.at(counter.site.span(), kind, saving / totalCost, finding, remedy);
    }
}
