package dev.samovar.flow;

import dev.samovar.data.Batch;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Hands out one stream's tasks, waits until they have all been run, and goes on with a stream that is made then. */
final class Sequel implements Rows.Producer {
    private final Rows.Producer first;
    private final Supplier<Rows> maker;
    private final Semaphore finished = new Semaphore(0);
    private int unfinished;
    private volatile boolean failed;
    private Rows.@Nullable Producer second;

    Sequel(Rows.Producer first, Supplier<Rows> maker) {
        this.first = first;
        this.maker = maker;
    }

    @Override
    public Rows.@Nullable Task next() {
        if (second == null) {
            unfinished -= finished.drainPermits();
            Rows.Task task = first.next();
            if (task != null) {
                unfinished++;
                return ledger -> run(task, ledger);
            }
            finished.acquireUninterruptibly(unfinished);
            if (failed) {
                throw new CancellationException("an earlier batch failed");
            }
            second = maker.get().producer();
        }
        return second.next();
    }

    private Batch run(Rows.Task task, Ledger ledger) {
        try {
            return task.compute(ledger);
        } catch (RuntimeException | Error e) {
            failed = true;
            throw e;
        } finally {
            finished.release();
        }
    }
}
