package dev.samovar.engine;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares a run's time out among its stages. It follows the run's own thread alone: that does its share of every
 * stage's work, and so the parts add up to the whole.
 */
final class Stopwatch {
    private final Thread thread = Thread.currentThread();
    private final long started = System.nanoTime();
    private AtomicLong account = new AtomicLong();
    private long since = started;

    /** Adds the time of the work to the account, but for the parts that go to other accounts. */
    <T extends @Nullable Object> T charge(AtomicLong nanos, Supplier<T> work) {
        if (!Thread.currentThread().equals(thread)) {
            return work.get();
        }
        AtomicLong outer = switchTo(nanos);
        try {
            return work.get();
        } finally {
            switchTo(outer);
        }
    }

    private AtomicLong switchTo(AtomicLong next) {
        long now = System.nanoTime();
        AtomicLong previous = account;
        previous.addAndGet(now - since);
        account = next;
        since = now;
        return previous;
    }

    Duration total() {
        return Duration.ofNanos(System.nanoTime() - started);
    }
}
