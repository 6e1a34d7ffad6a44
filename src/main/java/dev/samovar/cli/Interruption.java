package dev.samovar.cli;

import dev.samovar.engine.ActiveRuns;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** For as long as a command lasts, Ctrl-C and SIGTERM let its runs undo what they have staged before the process ends. */
final class Interruption implements Runnable, AutoCloseable {
    /** What is still not undone by then is left to the next start. */
    private static final int PATIENCE_SECONDS = 10;

    private final ActiveRuns runs;
    private final Duration grace;
    private final CountDownLatch ended = new CountDownLatch(1);
    private final Thread hook = new Thread(this);

    Interruption(ActiveRuns runs, Duration grace) {
        this.runs = runs;
        this.grace = grace;
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void run() {
        try {
            if (runs.stop(grace)) {
                ended.await(PATIENCE_SECONDS, TimeUnit.SECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        ended.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and has just been let go.
        }
    }
}
