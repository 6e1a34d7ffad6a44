package dev.samovar.flow;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Keys;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a step must see to give the right result when a cluster shares its rows out. Each share is then given to {@link
 * Step#bind} as if it were the whole input, and learns of the others only through {@link Stage#share}.
 */
public sealed interface Need {
    /** The needs that have no details. */
    enum Plain implements Need {
        /** Any run of rows. Further sources are given whole to every share. */
        ANY_ROWS,
        /** Any run of rows, and {@link Share#rowsBefore}. */
        ROWS_BEFORE,
        /** Any run of rows of its input or of one further source, the others being empty. */
        ANY_INPUT
    }

    /**
     * All rows of a key, in their order. Each row of the result keeps the origin of the row whose place it takes.
     *
     * @param columns of the key; with none, all rows are one group
     * @param spelling makes values equal that count as equal
     */
    record Groups(Function<Schema, int[]> columns, UnaryOperator<Column> spelling) implements Need {
        /** By the values as they are. */
        public static Groups by(Function<Schema, int[]> columns) {
            return new Groups(columns, column -> column);
        }
    }

    /**
     * All rows of a key from both its input and its one further source.
     *
     * @param oneSided whether any rows of the input will do as well, if they meet the whole of the source
     */
    record Matches(MatchKeys keys, boolean oneSided) implements Need {}

    /** All rows within a range of keys, in their order. The results of the ranges follow one another. */
    record Ranges(RangeKeys keys) implements Need {}

    /** All rows, one after another, in the process that runs the route. {@code why} follows "because". */
    record Driver(String why) implements Need {}

    /** It cannot be part of a run on a cluster. {@code why} follows "because". */
    record Refusal(String why) implements Need {}

    /** The keys of one side; they are null for a batch of which the other side's keys cannot be foretold. */
    @FunctionalInterface
    interface MatchKeys {
        Function<Batch, @Nullable Keys> of(boolean ourSide, Schema ours, Schema theirs, Stage stage);
    }

    /** The parts of each row's key, as bytes that compare unsigned. It reads the rows only to find a {@link Share#sum}. */
    @FunctionalInterface
    interface RangeKeys {
        Function<Batch, List<TextColumn>> of(Rows rows, Stage stage);
    }
}
