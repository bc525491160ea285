package dev.clide.run.infer.ranges;

import java.util.Arrays;
import java.util.function.BinaryOperator;

/** What the private variables may hold at one point. The first slots hold the ids, so that guards narrow those too. */
final class State {
    static final int GLOBAL_ID = 0;
    static final int LOCAL_ID = 3;
    static final int GROUP_ID = 6;
    static final int FIRST_VARIABLE = 9;

    private static final Range[] UNSET = {};

    /** The arrays inside are shared between states, and never changed. */
    private Range[][] slots;

    private boolean reachable;

    private State(Range[][] slots, boolean reachable) {
        this.slots = slots;
        this.reachable = reachable;
    }

    static State start() {
        return new State(new Range[0][], true);
    }

    static State unreachable() {
        return new State(new Range[0][], false);
    }

    boolean isReachable() {
        return reachable;
    }

    void abandon() {
        reachable = false;
    }

    State copy() {
        return reachable ? new State(slots.clone(), true) : unreachable();
    }

    /** Empty for a variable that has not been declared on the way here. */
    Range[] get(int slot) {
        return slot < slots.length && slots[slot] != null ? slots[slot] : UNSET;
    }

    void set(int slot, Range[] value) {
        if (slot >= slots.length) {
            slots = Arrays.copyOf(slots, slot + 8);
        }
        slots[slot] = value;
    }

    void forgetFrom(int slot) {
        Arrays.fill(slots, Math.min(slot, slots.length), slots.length, null);
    }

    /** Takes in another state, and returns whether that changed this one. */
    boolean join(State other) {
        return merge(other, Range::join);
    }

    boolean widen(State other) {
        return merge(other, Range::widen);
    }

    private boolean merge(State other, BinaryOperator<Range> merge) {
        if (!other.reachable) {
            return false;
        }
        if (!reachable) {
            slots = other.slots.clone();
            reachable = true;
            return true;
        }
        boolean changed = false;
        for (int slot = 0; slot < other.slots.length; slot++) {
            Range[] before = get(slot);
            if (other.slots[slot] != null && other.slots[slot] != before) {
                set(slot, Range.join(before, other.slots[slot], merge));
                changed |= slots[slot] != before;
            }
        }
        return changed;
    }
}
