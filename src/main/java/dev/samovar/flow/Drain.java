package dev.samovar.flow;

import dev.samovar.data.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One reading of a stream. Each worker takes the next task, runs it, and waits for its turn to hand it over. */
final class Drain<T> {
    private final Rows.Producer producer;
    private final BiFunction<Batch, Ledger, T> prepare;
    private final Consumer<T> consumer;
    private final Turnstile turnstile = new Turnstile();
    private boolean ended;
    private volatile @Nullable Stop stop;

    private record Job(long ticket, Rows.Task task) {}

    private record Stop(long ticket, Throwable cause) {}

    Drain(Rows.Producer producer, BiFunction<Batch, Ledger, T> prepare, Consumer<T> consumer) {
        this.producer = producer;
        this.prepare = prepare;
        this.consumer = consumer;
    }

    void run() {
        // The first batch is done alone: a small input then needs no thread.
        Job job = take();
        if (job != null) {
            perform(job);
            job = take();
        }
        if (job != null) {
            List<Future<Boolean>> others = new ArrayList<>();
            for (int worker = 1; worker < Workers.COUNT && !Workers.isAlone(); worker++) {
                others.add(Workers.start(this::work));
            }
            perform(job);
            work();
            others.forEach(Workers::join);
        }
        Stop stopped = stop;
        if (stopped != null) {
            throw Workers.unchecked(stopped.cause());
        }
    }

    private boolean work() {
        for (Job job = take(); job != null; job = take()) {
            perform(job);
        }
        return true;
    }

    /** A producer's failure becomes a task that fails, so that it cannot overtake the failure of an earlier row. */
    private synchronized @Nullable Job take() {
        if (ended || stop != null) {
            return null;
        }
        Rows.Task task;
        try {
            task = producer.next();
            ended = task == null;
        } catch (RuntimeException | Error e) {
            ended = true;
            task = ledger -> {
                throw e;
            };
        }
        return task == null ? null : new Job(turnstile.ticket(), task);
    }

    private void perform(Job job) {
        try {
            turnstile.pass(job.ticket(), () -> {
                Ledger ledger = new Ledger();
                T prepared = prepare.apply(job.task().compute(ledger), ledger);
                return () -> {
                    ledger.settle();
                    consumer.accept(prepared);
                    return true;
                };
            });
        } catch (RuntimeException | Error e) {
            keepEarliest(new Stop(job.ticket(), e));
        }
    }

    private void keepEarliest(Stop candidate) {
        synchronized (turnstile) {
            Stop known = stop;
            if (known == null || candidate.ticket() < known.ticket()) {
                stop = candidate;
            }
        }
    }
}
