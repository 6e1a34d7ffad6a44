package dev.samovar.engine;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;

/** The runs of a project that are under way in this process, and the memory that they share. Safe for several threads. */
public final class ActiveRuns {
    private final Set<RouteRun> runs = new HashSet<>();
    private final AtomicLong reserved = new AtomicLong();
    private boolean stopping;

    AtomicLong reservedMemory() {
        return reserved;
    }

    synchronized void add(RouteRun run) {
        runs.add(run);
        if (stopping) {
            run.cancel();
        }
    }

    synchronized void remove(RouteRun run) {
        runs.remove(run);
        notifyAll();
    }

    /** Gives the runs so long to end, and then cancels them and all later ones. Returns whether any had to be cancelled. */
    public boolean stop(Duration grace) throws InterruptedException {
        List<RouteRun> late;
        synchronized (this) {
            stopping = true;
            long deadline = System.nanoTime() + grace.toNanos();
            for (long left = grace.toNanos(); left > 0 && !runs.isEmpty(); left = deadline - System.nanoTime()) {
                TimeUnit.NANOSECONDS.timedWait(this, left);
            }
            late = List.copyOf(runs);
        }
        late.forEach(RouteRun::cancel);
        return !late.isEmpty();
    }

    public synchronized boolean isStopping() {
        return stopping;
    }
}
