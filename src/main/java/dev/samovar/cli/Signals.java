package dev.samovar.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;

/** Lets a command that runs for ever end properly on Ctrl-C or SIGTERM. */
final class Signals {
    private static final CompletableFuture<Integer> EXIT_STATUS = new CompletableFuture<>();

    private Signals() {}

    /** Returns when the process is told to stop, or this thread is interrupted. The process then waits for {@link #exit}. */
    static void awaitStop() {
        CountDownLatch told = new CountDownLatch(1);
        Thread hook = new Thread(() -> {
            told.countDown();
            // The JVM would end with the signal's status, which service managers take for a failure.
            Runtime.getRuntime().halt(EXIT_STATUS.join());
        });
        Runtime.getRuntime().addShutdownHook(hook);
        try {
            told.await();
        } catch (InterruptedException stoppedFromWithin) {
            Runtime.getRuntime().removeShutdownHook(hook);
        }
    }

    static void exit(int status) {
        EXIT_STATUS.complete(status);
        System.exit(status);
    }
}
