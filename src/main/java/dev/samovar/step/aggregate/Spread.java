package dev.samovar.step.aggregate;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Field;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import java.util.Arrays;
import java.util.List;

/** Spreads the values of each group over a row of columns, which is what {@code pivot} and {@code flatten} do. */
public final class Spread implements Summary {
    /** The most values that a batch of new groups may make room for. */
    private static final int CELLS_PER_BATCH = 1 << 18;

    private final Slots[] columns;
    private final int position;
    private final Placing placing;
    private long[] counts = new long[0];

    /** Where values go. Both methods are called in order, and may end the run. */
    public interface Placing {
        /** The column for a row, of whose group there have been {@code earlier} rows before. */
        int columnOf(Batch batch, int row, long earlier);

        /** A row's value belongs where there is one already. */
        default void clash(Batch batch, int row) {}
    }

    private Spread(int width, Type type, int position, Placing placing) {
        this.columns = new Slots[width];
        this.position = position;
        this.placing = placing;
        Arrays.setAll(columns, column -> new Slots(type));
    }

    /** A row for each group: its key, and then the values from {@code position} in columns of these names. */
    public static Rows apply(Rows input, int[] by, int position, List<String> names, Placing placing, Stage stage) {
        Field value = input.schema().field(position);
        List<Field> fields = names.stream().map(value::renamed).toList();
        int rowsPerBatch = Math.max(1, CELLS_PER_BATCH / Math.max(1, names.size()));
        return new Grouping(by, fields, () -> new Spread(names.size(), value.type(), position, placing), stage)
                .collapse(rowsPerBatch < Run.BATCH_ROWS ? input.sliced(rowsPerBatch) : input);
    }

    @Override
    public void grow(int groups) {
        counts = Arrays.copyOf(counts, groups);
        for (Slots column : columns) {
            column.grow(groups);
        }
    }

    @Override
    public void add(int[] groups, Batch batch) {
        Column values = batch.column(position);
        for (int row = 0; row < groups.length; row++) {
            Slots column = columns[placing.columnOf(batch, row, counts[groups[row]]++)];
            if (column.isNull(groups[row])) {
                column.set(groups[row], values, row);
            } else if (!values.isNull(row)) {
                placing.clash(batch, row);
            }
        }
    }

    @Override
    public void write(int group, ColumnBuilder[] out) {
        for (int column = 0; column < out.length; column++) {
            columns[column].write(group, out[column]);
        }
    }

    @Override
    public long footprint() {
        long bytes = 8L * counts.length;
        for (Slots column : columns) {
            bytes += column.footprint();
        }
        return bytes;
    }
}
