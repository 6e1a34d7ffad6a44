package dev.samovar.flow;

import java.nio.file.Path;

/** What a run has staged. All of it becomes visible when every row is through, or none of it does. */
public interface Publication {
    /** How a staged file meets one that is there already. */
    enum Mode {
        /** Takes its place; but the result of an earlier watched file moves to {@code previous/}. */
        REPLACE,
        /** Takes its place in any case. */
        OVERWRITE,
        /** Is added to its end. */
        APPEND
    }

    /** Changes to a database that are made but not yet committed. */
    interface Transaction {
        String connectionName();

        /** Writes the run's commit mark within the transaction; false if the account may not. */
        boolean mark(String runId);

        /** Whether doing the same again would change nothing. */
        boolean isRepeatable();

        void commit();

        /** Never throws, and does nothing after a commit. */
        void rollBack();
    }

    /** An empty file to write in place of {@code target}. Staging one target twice is a Mistake. */
    Path stage(Path target, Mode mode);

    /**
     * A file to write on, whose bytes will be added to {@code target}.
     *
     * @param heading what the target must begin with if it is not there yet, and otherwise empty. The staged file starts
     *     with it, and it is left out if another run begins the target meanwhile
     */
    Path stageAddition(Path target, byte[] heading);

    /** An empty folder to fill in place of {@code target}, which may hold nothing but the parts of an earlier run. */
    Path stageFolder(Path target, Mode mode);

    /** An empty folder beside something staged, where other machines can write. It is deleted in any case. */
    Path workshopOf(Path staged);

    void enlist(Transaction transaction);

    /** Runs when all targets have had their rows and before anything is published, to finish what several share. */
    void beforeCommit(Runnable finish);

    /** Runs when tables and files are published: for what cannot be undone. It is done at least once. */
    void send(Runnable message);

    /** Runs when the whole commit is done, unless the process dies first. */
    void afterCommit(Runnable follower);
}
