package dev.samovar.flow;

import dev.samovar.data.Batch;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;

/** Gives a stream's batches in order, while workers make the next ones. It may be left unfinished. */
final class Lookahead implements Iterator<Batch> {
    private final Rows.Producer producer;
    private final Queue<Pending> pending = new ArrayDeque<>();
    private boolean ended;

    private record Pending(Future<Batch> batch, Ledger ledger) {}

    Lookahead(Rows.Producer producer) {
        this.producer = producer;
    }

    @Override
    public boolean hasNext() {
        while (!ended && pending.size() <= (Workers.isAlone() ? 0 : Workers.COUNT)) {
            startNext();
        }
        return !pending.isEmpty();
    }

    private void startNext() {
        Ledger ledger = new Ledger();
        try {
            Rows.Task task = producer.next();
            if (task == null) {
                ended = true;
            } else if (Workers.isAlone()) {
                pending.add(new Pending(CompletableFuture.completedFuture(task.compute(ledger)), ledger));
            } else {
                pending.add(new Pending(Workers.start(() -> task.compute(ledger)), ledger));
            }
        } catch (RuntimeException e) {
            ended = true;
            pending.add(new Pending(CompletableFuture.failedFuture(e), ledger));
        }
    }

    @Override
    public Batch next() {
        if (pending.isEmpty() && !ended) {
            startNext();
        }
        Pending first = pending.remove();
        Batch batch = Workers.join(first.batch());
        first.ledger().settle();
        return batch;
    }
}
