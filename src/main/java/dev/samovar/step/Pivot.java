package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.ColumnName;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.LongColumn;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.BadRow;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Spool;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.step.aggregate.Aggregate;
import dev.samovar.step.aggregate.AggregateFunction;
import dev.samovar.step.aggregate.Aggregates;
import dev.samovar.step.aggregate.Grouping;
import dev.samovar.step.aggregate.Spread;
import dev.samovar.step.aggregate.ValueFill;
import dev.samovar.step.keyed.Numbered;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

@Kind(
        summary = "Turns rows into columns: a row for each group, and a column for each key.",
        details =
                "Groups come in order of first appearance. A cell that no row has a value for is null, or 0 if it is a"
                        + " count. Other columns are left out.",
        example = "pivot: {by: [who], key: day, value: hours, into: {mon: Monday, tue: Tuesday}, aggregate: sum}")
public record Pivot(
        @Doc("The columns that make a group. Without it, all but `key` and `value`.") @Nullable
        List<ColumnName> by,

        @Doc("The column that says where a value goes. Its values match as they are written.")
        ColumnName key,

        @Doc("The column of the values.") ColumnName value,

        @Doc("Each key, with its column; a row with another key is a row error. Without it, each key gets a column of"
                + " its own name, in order of first appearance and up to 16,000; missing keys go to the column `null`.")
        @NotEmpty
        @Nullable
        Map<@Nullable String, ColumnName> into,

        @Doc("What to make of several values for one cell. Without it, they fail the run.") @Nullable
        Combination aggregate)
        implements Step {
    private static final int MOST_COLUMNS = 16_000;

    /** The aggregate functions that take nothing but the values. */
    public enum Combination {
        SUM,
        AVG,
        COUNT,
        MIN,
        MAX,
        MEDIAN,
        MODE,
        FIRST,
        LAST,
        STRING_AGG
    }

    @Override
    public boolean needsAllRows() {
        return true;
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        Schema schema = input.schema();
        int keyAt = schema.positionOf(key);
        int valueAt = schema.positionOf(value);
        int[] groupAt = groupIn(schema);
        Map<@Nullable String, String> targets = new LinkedHashMap<>();
        Rows rows = input;
        if (into == null) {
            rows = learnKeys(input, keyAt, targets, stage);
        } else {
            into.forEach((written, column) -> targets.put(written, column.name()));
        }
        List<String> names = targets.values().stream().distinct().toList();
        Rows placed = place(rows, keyAt, targets, names, stage);
        if (aggregate == null) {
            return Spread.apply(placed, groupAt, valueAt, names, placing(schema.size(), groupAt, names, stage), stage);
        }
        int[] cellAt = Arrays.copyOf(groupAt, groupAt.length + 1);
        cellAt[groupAt.length] = schema.size();
        String name = Numbered.schema(placed.schema()).field(schema.size() + 1).name();
        Rows cells = new Aggregates(
                        List.of(new Aggregate(AggregateFunction.valueOf(aggregate.name()), name, valueAt)),
                        cellAt,
                        stage)
                .collapse(placed);
        int[] group = Selection.range(0, groupAt.length);
        Rows wide = Spread.apply(cells, group, cellAt.length, names, placing(group.length, group, names, stage), stage);
        return aggregate == Combination.COUNT ? withZeros(wide, group.length, stage) : wide;
    }

    /** Reads all rows, since the columns depend on them, and returns them to be read again. */
    private Rows learnKeys(Rows input, int keyAt, Map<@Nullable String, String> targets, Stage stage) {
        Spool spool = new Spool(input.schema(), stage.run());
        input.drain(
                (batch, ledger) -> {
                    TextColumn keys = batch.column(keyAt).asText().as(Type.TEXT);
                    int[] numbers = new KeyTable().add(Keys.of(List.of(keys), keys.size()));
                    ledger.later(() -> learn(keys, numbers, targets, stage));
                    return spool.pack(batch);
                },
                spool::add);
        return spool.rows().atEnd(spool::close);
    }

    private void learn(TextColumn keys, int[] numbers, Map<@Nullable String, String> targets, Stage stage) {
        for (int row = 0; row < numbers.length; row++) {
            if (numbers[row] < 0) {
                String written = keys.isMissing(row) ? null : keys.string(row);
                targets.putIfAbsent(written, String.valueOf(written));
            }
        }
        if (targets.size() > MOST_COLUMNS) {
            throw new Failure(
                    stage.place(),
                    stage.name() + ": " + Words.quote(key.name()) + " has more different values than the limit of "
                            + Words.count(MOST_COLUMNS, "column") + ".",
                    "Check that  key  names the right column.");
        }
    }

    /** Adds to each row the number of the column that its value goes to. */
    private Rows place(Rows rows, int keyAt, Map<@Nullable String, String> targets, List<String> names, Stage stage) {
        WrittenValues listed = new WrittenValues(new ArrayList<>(targets.keySet()), key.place());
        int[] columnOf =
                targets.values().stream().mapToInt(Schema.ofCells(names)::find).toArray();
        return stage.each(rows, Numbered.withHidden(rows.schema(), Type.INTEGER), (batch, verdicts) -> {
            TextColumn keys = batch.column(keyAt).asText();
            int[] found = listed.find(keys);
            long[] columns = new long[found.length];
            for (int row = 0; row < found.length; row++) {
                if (found[row] == WrittenValues.ABSENT) {
                    verdicts.fail(row, key.name(), Words.quote(keys.string(row)) + " is not listed in  into");
                } else {
                    columns[row] = columnOf[found[row]];
                }
            }
            return batch.with(batch.width(), new LongColumn(Type.INTEGER, columns, null));
        });
    }

    private Spread.Placing placing(int columnAt, int[] groupAt, List<String> names, Stage stage) {
        return new Spread.Placing() {
            @Override
            public int columnOf(Batch batch, int row, long earlier) {
                return (int) ((LongColumn) batch.column(columnAt)).value(row);
            }

            @Override
            public void clash(Batch batch, int row) {
                String reason = "the group " + Grouping.describe(batch, groupAt, row) + " has a second value for "
                        + Words.quote(names.get(columnOf(batch, row, 0)))
                        + ". Say what to make of them, as in  aggregate: sum";
                stage.reject(new BadRow(batch, row, value.name(), reason, true));
            }
        };
    }

    private static Rows withZeros(Rows wide, int firstCell, Stage stage) {
        Map<Integer, String> zeros = new LinkedHashMap<>();
        for (int position = firstCell; position < wide.schema().size(); position++) {
            zeros.put(position, "0");
        }
        return ValueFill.apply(wide, zeros, stage.run().now().getZone());
    }

    private int[] groupIn(Schema schema) {
        return by == null
                ? schema.positionsExcept(schema.positionOf(key), schema.positionOf(value))
                : schema.positionsOf(by);
    }

    @Override
    public Need need() {
        return into == null
                ? new Need.Driver("without  into  its columns depend on all rows")
                : Need.Groups.by(this::groupIn);
    }
}
