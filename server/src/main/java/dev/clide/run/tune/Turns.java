package dev.clide.run.tune;

import dev.clide.driver.Device;
import dev.clide.status.Failure;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Keeps a timing from sharing the device: with another launch, or on a CPU with a compiler too. */
final class Turns {
    interface Work<T> {
        T get() throws Failure, InterruptedException;
    }

    interface Launches<T> {
        /** {@code doneWithDevice} may be called, on the same thread, once only work on the host is left. */
        T get(Runnable doneWithDevice) throws Failure, InterruptedException;
    }

    private final ReentrantReadWriteLock device = new ReentrantReadWriteLock(true);
    private final boolean hostIsDevice;

    Turns(Device device) {
        hostIsDevice = !device.isGpu();
    }

    /** For work on the host, which several may do at once. */
    <T> T together(Work<T> work) throws Failure, InterruptedException {
        if (!hostIsDevice) {
            return work.get();
        }
        device.readLock().lockInterruptibly();
        try {
            return work.get();
        } finally {
            device.readLock().unlock();
        }
    }

    <T> T alone(Launches<T> launches) throws Failure, InterruptedException {
        device.writeLock().lockInterruptibly();
        try {
            return launches.get(hostIsDevice ? () -> {} : this::leave);
        } finally {
            leave();
        }
    }

    private void leave() {
        if (device.isWriteLockedByCurrentThread()) {
            device.writeLock().unlock();
        }
    }
}
