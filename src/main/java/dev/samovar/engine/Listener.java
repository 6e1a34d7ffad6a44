package dev.samovar.engine;

import dev.samovar.state.Report;

/** Hears of runs as they go, on their threads. */
public interface Listener {
    Listener DEAF = new Listener() {};

    /** Comes again and again while a run waits for another of its route to end. Throwing ends the wait, and the run. */
    default void waiting() {}

    /** The run can be asked for its progress, or cancelled, from now on. */
    default void started(RouteRun run) {}

    default void said(String message) {}

    /** Also for a run that could not start. */
    default void ended(Report report) {}
}
