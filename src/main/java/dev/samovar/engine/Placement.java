package dev.samovar.engine;

import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Step;
import dev.samovar.flow.Target;
import org.jspecify.annotations.Nullable;

/**
 * Where the stages of one run do their work. A stage that is taken elsewhere gets its counts and bad rows from there,
 * and the rows that come out of it are {@link Remote}. Null leaves a stage in this process.
 */
public interface Placement {
    Placement HERE = new Placement() {};

    /** Rows that other machines make. Whoever reads them here gets them all, in order. */
    interface Remote extends Rows.Producer {
        /** The same rows from their start; they are made again and not kept. */
        Rows again();

        /** Does all the work that comes before these rows in this process. */
        void prepare();
    }

    default @Nullable Rows read(Source source, RunStage stage) {
        return null;
    }

    /** The rows of a stream as they come out of the source that reads it. */
    default @Nullable Rows follow(Rows stream, RunStage stage) {
        return null;
    }

    /** The step has been bound here, which settled its output and opened its sources and outlets. */
    default @Nullable Rows apply(Step step, Rows input, Schema output, RunStage stage) {
        return null;
    }

    /** Returns whether it has staged the rows. */
    default boolean write(Target target, Rows rows, RunStage stage) {
        return false;
    }

    /** Works out the stages whose rows nothing has read, for their counts and bad rows. */
    default void finish() {}
}
