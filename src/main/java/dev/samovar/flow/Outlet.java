package dev.samovar.flow;

import dev.samovar.data.Batch;

/** The start of a branch. */
@FunctionalInterface
public interface Outlet {
    /** Sends rows down the branch, from any thread. They arrive in order, and the sender counts them as dropped. */
    void send(Batch batch, Ledger ledger);
}
