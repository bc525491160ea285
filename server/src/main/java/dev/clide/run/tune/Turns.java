package dev.clide.run.tune;

import dev.clide.driver.Device;
import dev.clide.status.Failure;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** Keeps a timing from sharing the device: with another launch, or on a CPU with a compiler too. */
final class Turns {
    interface Work<T> {
        T get() throws Failure, InterruptedException;
    }

    private final ReadWriteLock device = new ReentrantReadWriteLock(true);
    private final boolean hostIsDevice;

    Turns(Device device) {
        hostIsDevice = !device.isGpu();
    }

    /** For work on the host, which several may do at once. */
    <T> T together(Work<T> work) throws Failure, InterruptedException {
        return hostIsDevice ? holding(device.readLock(), work) : work.get();
    }

    <T> T alone(Work<T> work) throws Failure, InterruptedException {
        return holding(device.writeLock(), work);
    }

    private static <T> T holding(Lock lock, Work<T> work) throws Failure, InterruptedException {
        lock.lockInterruptibly();
        try {
            return work.get();
        } finally {
            lock.unlock();
        }
    }
}
