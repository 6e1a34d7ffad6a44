package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Field;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.step.aggregate.Patch;

/** Takes apart the batches of a {@link Matching}: our columns, then theirs, then what became of each row. */
public record Pairs(Batch batch, int ourWidth) {
    /** What a row is made of. The columns of a side that it lacks are null. */
    public enum Outcome {
        BOTH,
        ONLY_OURS,
        ONLY_THEIRS,
        /** Ours, with one of several matches that disagree. */
        CONFLICT
    }

    public Batch ours() {
        return batch.project(Selection.range(0, ourWidth));
    }

    public Batch theirs() {
        return batch.project(Selection.range(ourWidth, batch.width() - 1));
    }

    public int[] rows(Outcome outcome) {
        long[] outcomes = ((LongColumn) batch.column(batch.width() - 1)).values();
        int count = 0;
        for (long each : outcomes) {
            count += each == outcome.ordinal() ? 1 : 0;
        }
        Selection rows = new Selection(count);
        for (int row = 0; rows.size() < count; row++) {
            rows.addIf(row, outcomes[row] == outcome.ordinal());
        }
        return rows.toArray();
    }

    /** The field of a column that holds our values in some rows and theirs in others. */
    public static Field shared(Field our, Field their) {
        return our.type() == their.type() ? our : our.retyped(Type.CELL);
    }

    /** Such a column, with their values in the given rows. Among cells, typed values keep their type. */
    public static Column shared(Column our, Column their, int[] theirRows) {
        Column both = our.type() == their.type() ? our : our.asText().as(Type.CELL);
        Column values = their.take(theirRows);
        return Patch.put(
                both, theirRows, both.type() == Type.CELL ? values.asText().as(Type.CELL) : values);
    }
}
