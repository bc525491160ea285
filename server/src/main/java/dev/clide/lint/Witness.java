package dev.clide.lint;

import dev.clide.lint.flow.Step;
import dev.clide.lint.replay.Corners.Corner;

/** Words an access at one of its corners. */
final class Witness {
    private Witness() {}

    /** As in "work-item 0 reads `t[-1]` when `i` is 0". */
    static String of(Step.Access access, Corner corner, String element) {
        String verb =
                switch (access.kind()) {
                    case READ, ESCAPE -> " reads ";
                    case WRITE -> " writes ";
                    case ATOMIC -> " updates ";
                };
        String when = corner.counters().isEmpty() ? "" : " when " + String.join(" and ", corner.counters());
        return (corner.who().isEmpty() ? "this" : corner.who()) + verb + "`" + element + "`" + when;
    }
}
