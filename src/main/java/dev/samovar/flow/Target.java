package dev.samovar.flow;

import dev.samovar.data.Schema;
import org.jspecify.annotations.Nullable;

/** A record of a target's options, and its writing. */
public interface Target {
    /** Throws a Mistake if the options do not fit these columns. It changes nothing, and is called before any row moves. */
    default void check(Schema schema, Stage stage) {}

    /**
     * Drains the rows into something that nobody sees until the run's {@link Publication} commits.
     *
     * @return how many rows it wrote; the others it has rejected or dropped
     */
    long write(Rows rows, Stage stage);

    /** Whether each run takes the place of what the run before it wrote. */
    boolean overwrites();

    /** The connection in whose transaction it writes, if it does. */
    default @Nullable String connection(Run run) {
        return null;
    }

    /** Whether it {@linkplain Publication#send sends} its rows. */
    default boolean sends() {
        return false;
    }
}
