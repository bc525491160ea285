package dev.clide.cli.terminal;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** While this is open, Ctrl-C interrupts the thread that opened it and gives that thread time to print what it has. */
public final class InterruptHandler implements AutoCloseable {
    private static final long GRACE_SECONDS = 20;

    private final CountDownLatch closed = new CountDownLatch(1);
    private final Thread hook;

    public InterruptHandler() {
        Thread opener = Thread.currentThread();
        hook = new Thread(() -> await(opener), "interrupt handler");
        Runtime.getRuntime().addShutdownHook(hook);
    }

    private void await(Thread opener) {
        opener.interrupt();
        try {
            var unused = closed.await(GRACE_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        closed.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException exiting) {
            // The hook is running, and now has nothing to wait for.
        }
    }
}
