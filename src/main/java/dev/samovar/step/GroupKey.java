package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Keys;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.Type;
import dev.samovar.flow.Ledger;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.problem.Place;
import dev.samovar.step.keyed.Ignore;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The options {@code ignore} and {@code consecutive}, which make the key of a group something other than its columns.
 *
 * @param rows the input, with further columns at its end that are that key
 */
record GroupKey(Rows rows, List<ColumnName> columns) {
    static final Need NEIGHBOURS = new Need.Driver("it compares each row with the one before");

    static final String CONSECUTIVE =
            "Whether only rows next to each other are a group, so that a key which comes again starts another.";

    /** Where the runs of one batch start, and the keys at its two ends. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Runs(long[] starts, byte[] first, byte[] last) {}

    static GroupKey of(Rows input, int[] key, List<Ignore> ignore, boolean consecutive) {
        Schema schema = input.schema();
        List<Field> added = new ArrayList<>();
        for (int i = 0; i < (consecutive ? 1 : key.length); i++) {
            added.add(
                    consecutive
                            ? new Field("(run)", Type.INTEGER)
                            : schema.field(key[i]).renamed("(key " + (i + 1) + ")"));
        }
        Schema output = schema.plus(added);
        Rows rows = consecutive
                ? input.inOrder(
                        output, (batch, ledger) -> runsOf(folded(batch, key, ignore), batch.size()), new Numbering())
                : input.map(output, (batch, ledger) -> batch.plus(folded(batch, key, ignore)));
        return new GroupKey(
                rows,
                added.stream()
                        .map(field -> new ColumnName(field.name(), Place.NOWHERE))
                        .toList());
    }

    /** Takes the key's columns out of a result. */
    Rows without(Rows result) {
        return result.project(result.schema().positionsExcept(result.schema().positionsOf(columns)));
    }

    private static List<Column> folded(Batch batch, int[] key, List<Ignore> ignore) {
        List<Column> columns = batch.project(key).columns();
        columns.replaceAll(column -> Ignore.fold(column, ignore));
        return columns;
    }

    private static Runs runsOf(List<Column> key, int size) {
        if (size == 0) {
            return new Runs(new long[0], new byte[0], new byte[0]);
        }
        int[] earlier = Selection.range(-1, size - 1);
        earlier[0] = 0;
        Keys own = Keys.of(key, size);
        Keys before = Keys.of(key.stream().map(column -> column.take(earlier)).toList(), size);
        long[] starts = new long[size];
        Arrays.setAll(starts, row -> own.agree(row, before) ? 0 : 1);
        return new Runs(starts, own.copyOf(0), own.copyOf(size - 1));
    }

    private static final class Numbering implements Rows.Ordered<Runs> {
        private byte[] last = {};
        private long number;

        @Override
        public Batch apply(Batch batch, Runs runs, Ledger ledger) {
            long[] numbers = runs.starts();
            if (numbers.length > 0) {
                number += Arrays.equals(last, runs.first()) ? 0 : 1;
                last = runs.last();
            }
            for (int row = 0; row < numbers.length; row++) {
                number += numbers[row];
                numbers[row] = number;
            }
            return batch.plus(List.of(new LongColumn(Type.INTEGER, numbers, null)));
        }
    }

    /** What a step with such groups needs of a cluster. */
    static Need need(List<ColumnName> by, List<Ignore> ignore, boolean consecutive) {
        return consecutive && !by.isEmpty()
                ? NEIGHBOURS
                : new Need.Groups(schema -> schema.positionsOf(by), column -> Ignore.fold(column, ignore));
    }
}
