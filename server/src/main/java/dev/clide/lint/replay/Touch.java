package dev.clide.lint.replay;

import dev.clide.lint.flow.Step.Access;

/**
 * One work-item's access in a replay.
 *
 * @param byData whether data choose the address, which is then only an example
 * @param perhaps whether data decide that it is made at all
 * @param slope how far the second work-item's address lies from the first's
 * @param stored the fingerprint of what a write stores
 */
public record Touch(
        Access access, int lane, long address, boolean byData, boolean perhaps, long slope, long stored, int time) {
    public boolean reads() {
        return access.kind() == Access.Kind.READ;
    }

    public boolean writes() {
        return access.kind() == Access.Kind.WRITE;
    }

    public boolean isAtomic() {
        return access.kind() == Access.Kind.ATOMIC;
    }

    boolean overlaps(Touch other) {
        return address < other.address + other.access.bytes() && other.address < address + access.bytes();
    }
}
