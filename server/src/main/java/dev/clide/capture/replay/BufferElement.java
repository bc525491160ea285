package dev.clide.capture.replay;

import dev.clide.language.semantics.type.Scalar;
import dev.clide.run.data.ElementLayout;
import dev.clide.run.expr.BadValue;
import dev.clide.run.simulate.MemoryUse;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a host's buffer holds. Many kernels take bytes and cast them, and floats that were compared as bytes could have no
 * tolerance.
 *
 * @param isDeclared whether it is what the parameters point to
 */
record BufferElement(ElementLayout layout, boolean isDeclared) {
    /** The most telling element that divides all of the users' memory, which begins at {@code start}. */
    static BufferElement of(List<PassedMemory> users, long start) {
        PassedMemory leader = users.stream()
                .min(Comparator.comparing(user -> !user.isWritten()))
                .orElseThrow();
        ElementLayout declared = pointee(leader);
        Set<Scalar> stored = lanes(users, MemoryUse::stored);
        Scalar used = only(stored.isEmpty() ? lanes(users, MemoryUse::loaded) : stored);
        List<BufferElement> choices = new ArrayList<>();
        if (used != null && (declared == null || isReinterpreted(declared, used, leader.use()))) {
            choices.add(new BufferElement(ElementLayout.of(used), false));
        }
        if (declared != null && users.stream().allMatch(user -> declared.equals(pointee(user)))) {
            choices.add(new BufferElement(declared, true));
        }
        Scalar lane = declared == null
                ? null
                : only(declared.lanes().stream().map(ElementLayout.Lane::type).collect(Collectors.toSet()));
        if (lane != null) {
            choices.add(new BufferElement(ElementLayout.of(lane), false));
        }
        return choices.stream()
                .filter(choice -> users.stream()
                        .allMatch(user -> (user.start() - start) % choice.layout.size() == 0
                                && (user.end() - start) % choice.layout.size() == 0))
                .findFirst()
                .orElse(new BufferElement(ElementLayout.of(Scalar.UCHAR), false));
    }

    /** Floats whose bits are only adjusted as integers, as to flip a sign, are still floats. */
    private static boolean isReinterpreted(ElementLayout declared, Scalar used, MemoryUse use) {
        if (!declared.isNumeric() || declared.scalar() == used) {
            return false;
        }
        return declared.size() == 1
                || (use.isWritten() && (used.isFloating() || (declared.scalar().isFloating() && !use.isRounded())));
    }

    private static Set<Scalar> lanes(List<PassedMemory> users, Function<MemoryUse, Set<Scalar>> kind) {
        return users.stream().flatMap(user -> kind.apply(user.use()).stream()).collect(Collectors.toSet());
    }

    /** Null unless it is a type that a run can name. */
    private static @Nullable Scalar only(Set<Scalar> lanes) {
        Scalar lane = lanes.size() == 1 ? lanes.iterator().next() : null;
        return lane == null || ElementLayout.named(lane.keyword()) == null ? null : lane;
    }

    /** Null for {@code void}, and for a type whose layout is not known. */
    private static @Nullable ElementLayout pointee(PassedMemory user) {
        try {
            return user.parameter().target().canonical() == Scalar.VOID
                    ? null
                    : ElementLayout.of(user.parameter().target());
        } catch (BadValue unknown) {
            return null;
        }
    }
}
