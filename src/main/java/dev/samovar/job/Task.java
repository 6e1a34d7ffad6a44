package dev.samovar.job;

import dev.samovar.spec.Doc;

/** One kind of work in a job: a record of its options, which are bound anew each time that its turn comes. */
@Doc("a task, such as `run: routes/load.yaml`")
public interface Task {
    /** Throws a Problem if it fails. Whatever waits must end when the context's {@link Stop} is pulled. */
    void run(Context context);

    /** Throws the mistakes that show without any work, and declares the parameters that it would set. */
    default void check(Rehearsal rehearsal) {}
}
