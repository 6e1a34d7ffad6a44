package dev.samovar.flow;

import dev.samovar.data.Batch;
import java.util.function.BiFunction;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends a stream before its input ends, at the same row however far other threads have read ahead. */
final class Cutoff implements Rows.Producer {
    private final Rows input;
    private final BooleanSupplier done;
    private final BiFunction<Batch, Ledger, Batch> change;
    private final Turnstile turnstile = new Turnstile();
    private boolean failed;

    Cutoff(Rows input, BooleanSupplier done, BiFunction<Batch, Ledger, Batch> change) {
        this.input = input;
        this.done = done;
        this.change = change;
    }

    @Override
    public Rows.@Nullable Task next() {
        Rows.Task task = failed || done.getAsBoolean() ? null : take();
        if (task == null) {
            return null;
        }
        long ticket = turnstile.ticket();
        return ledger -> turnstile.pass(ticket, () -> {
            Supplier<Batch> outcome = attempt(task, ledger);
            return () -> {
                if (done.getAsBoolean()) {
                    ledger.forget();
                    return Batch.empty(input.schema());
                }
                return change.apply(outcome.get(), ledger);
            };
        });
    }

    private Rows.@Nullable Task take() {
        try {
            return input.producer().next();
        } catch (RuntimeException e) {
            failed = true;
            return ledger -> {
                throw e;
            };
        }
    }

    /** A failure is put off until the batch turns out to be wanted. */
    private static Supplier<Batch> attempt(Rows.Task task, Ledger ledger) {
        try {
            Batch batch = task.compute(ledger);
            return () -> batch;
        } catch (RuntimeException e) {
            return () -> {
                throw e;
            };
        }
    }
}
