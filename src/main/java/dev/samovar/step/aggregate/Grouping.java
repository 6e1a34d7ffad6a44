package dev.samovar.step.aggregate;

import dev.samovar.data.BadValue;
import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Field;
import dev.samovar.data.Origins;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Words;
import dev.samovar.step.keyed.Numbered;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * The groups of a stream, and what is worked out for each. Neither the rows nor the groups need fit in memory.
 *
 * @param by the positions of the key; with none, all rows are one group
 * @param results the columns that a summary writes
 * @param summaries makes an empty summary: each partition needs one
 */
public record Grouping(int[] by, List<Field> results, Supplier<? extends Summary> summaries, Stage stage) {
    /** A row for each group, with its key and its results, in order of first appearance. Merged rows are counted. */
    public Rows collapse(Rows input) {
        return collapse(input, true);
    }

    Rows collapse(Rows input, boolean counted) {
        return Numbered.plain(new Collapse(this, Numbered.ascending(input), 0, counted).rows());
    }

    /** Every row, in its place, with the results of its whole group after its own columns. */
    public Rows beside(Rows input) {
        return Numbered.plain(new Beside(this, Numbered.ascending(input), 0).rows());
    }

    /** Some columns of the input, then the results, then the numbers. */
    Schema numbered(Schema input, int[] kept) {
        return Numbered.schema(input.project(kept).plus(results));
    }

    /** The results of some groups, one after another; {@code keys} has a row for each, to name one that fails. */
    List<Column> write(Summary summary, int firstGroup, Batch keys) {
        ColumnBuilder[] builders = new ColumnBuilder[results.size()];
        for (int i = 0; i < builders.length; i++) {
            builders[i] = ColumnBuilder.of(results.get(i).type(), keys.size());
        }
        for (int row = 0; row < keys.size(); row++) {
            try {
                summary.write(firstGroup + row, builders);
            } catch (BadValue bad) {
                throw failure(stage, keys, Selection.range(0, by.length), row, bad);
            }
        }
        List<Column> columns = new ArrayList<>();
        for (ColumnBuilder builder : builders) {
            columns.add(builder.build());
        }
        return columns;
    }

    /** The result of a row's group cannot be held. Other rows have a part in it, so none can be set aside. */
    public static Failure failure(Stage stage, Batch batch, int[] by, int row, BadValue bad) {
        String group = by.length == 0 ? "" : "group " + describe(batch, by, row) + ": ";
        return new Failure(stage.place(), stage.name() + ": " + group + bad.getMessage() + ".", "");
    }

    /** A row's key, for a message. */
    public static String describe(Batch batch, int[] positions, int row) {
        return Words.quote(Origins.commaSeparated(batch.project(positions).columns(), row));
    }
}
