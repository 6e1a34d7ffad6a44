package dev.samovar.flow;

import java.util.concurrent.CancellationException;
import java.util.function.Supplier;

/** Lets threads through one at a time, in the order of their tickets. Once one has failed, the later ones give up. */
public final class Turnstile {
    /** Waking a sleeping thread takes about as long as this many spins, and most turns come sooner. */
    private static final int SPINS = 2000;

    private long issued;
    private volatile long serving;
    private boolean broken;

    /** Tickets are taken by one thread at a time, and each must be used. */
    public long ticket() {
        return issued++;
    }

    /** Runs {@code before} at once, and what it returns when the ticket's turn has come. */
    public <T> T pass(long ticket, Supplier<Supplier<T>> before) {
        boolean passed = false;
        try {
            Supplier<T> inTurn;
            try {
                inTurn = before.get();
            } finally {
                await(ticket);
            }
            if (broken) {
                throw new CancellationException("an earlier batch failed");
            }
            T result = inTurn.get();
            passed = true;
            return result;
        } finally {
            leave(passed);
        }
    }

    private void await(long ticket) {
        for (int spin = 0; spin < SPINS && serving != ticket; spin++) {
            Thread.onSpinWait();
        }
        if (serving != ticket) {
            sleepUntil(ticket);
        }
    }

    /** An interrupt cannot end the wait, since every later ticket depends on this one being used. */
    private synchronized void sleepUntil(long ticket) {
        boolean interrupted = false;
        while (serving != ticket) {
            try {
                wait();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // only the holder of the turn writes it
    private synchronized void leave(boolean passed) {
        broken |= !passed;
        serving++;
        notifyAll();
    }
}
