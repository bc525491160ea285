package dev.clide.lint;

import dev.clide.lint.flow.Site;
import dev.clide.preprocess.Token;
import dev.clide.semantics.builtin.Target;
import java.util.List;
import java.util.Locale;

/** A kernel that requires a larger work-group than the device can run. */
final class WorkGroupLimit {
    private WorkGroupLimit() {}

    static void check(Subject subject) {
        Target.Device device = subject.target.device();
        long[] size = subject.symbol.requiredWorkGroupSize();
        if (device == null || device.maxWorkGroupSize() <= 0 || size == null) {
            return;
        }
        double items = (double) size[0] * size[1] * size[2];
        if (items > (double) device.maxWorkGroupSize()) {
            String message = String.format(
                    Locale.ROOT,
                    "`%s` requires groups of %d x %d x %d = %,.0f work-items, but %s allows %,d\n"
                            + "require a smaller group, and let each work-item do more",
                    subject.symbol.name(),
                    size[0],
                    size[1],
                    size[2],
                    items,
                    device.name(),
                    device.maxWorkGroupSize());
            subject.report(Fault.of(Rule.WORK_GROUP_LIMIT, attribute(subject), message));
        }
    }

    /** The kernel's name, if the attribute is on another declaration. */
    private static Site attribute(Subject subject) {
        List<Token> tokens = subject.function.tokens();
        for (int at = 0; at < tokens.size(); at++) {
            if (tokens.get(at).text().contains("reqd_work_group_size")) {
                return new Site(subject.body, at, at);
            }
        }
        return subject.nameOf(subject.symbol);
    }
}
