package dev.samovar.step;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Keys;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.flow.Need;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Source;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Step;
import dev.samovar.flow.Verdicts;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import dev.samovar.step.keyed.Comparison;
import dev.samovar.step.keyed.Ignore;
import dev.samovar.step.keyed.InTurn;
import dev.samovar.step.keyed.Matching;
import dev.samovar.step.keyed.Pairs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

@Kind(
        summary = "Compares the rows with an older version, and flags each as identical, changed, new or deleted.",
        details =
                "The input's rows come first, in their order, and then the deleted ones, in the old order and with"
                        + " their old values. Values are compared like the keys of `lookup`, but nulls equal each other. Where a"
                        + " key repeats, its first row is compared with its first old row, its second with the second, and so on.",
        example = "diff: {old: {csv: data-in/yesterday.csv}, key: [id]}")
public record Diff(
        @Doc("The older version.") Source old,

        @Doc("The columns that tell which row is which.") @NotEmpty
        List<ColumnName> key,

        @Doc("The columns in which a difference is a change. `all` is those that both versions have.") @Default("all")
        Columns compare,

        @Doc("The column that is added, with `identical`, `changed`, `new` or `deleted`.") @Default("flagfield")
        ColumnName flag,

        @Doc(Ignore.DOC + " They count for the key alone.") @Default("[]")
        List<Ignore> ignore)
        implements Step {
    private static final List<String> FLAGS = List.of("identical", "changed", "new", "deleted");

    @Override
    public boolean needsAllRows() {
        return true;
    }

    @Override
    public Rows bind(Rows input, Stage stage) {
        Rows older = stage.open(old);
        Schema ours = input.schema();
        Schema theirs = older.schema();
        int[] ourKey = ours.positionsOf(key);
        Comparison keys = new Comparison(ours, ourKey, theirs, theirs.positionsOf(key), ignore, stage);

        // Where the old version has each of our columns, or -1.
        int[] places = ours.names().stream().mapToInt(theirs::find).toArray();
        int[] compared = compare.names().isEmpty()
                ? Arrays.stream(ours.positionsExcept(ourKey))
                        .filter(position -> places[position] >= 0)
                        .toArray()
                : compare.positionsIn(ours);
        int[] oldCompared = compare.names().isEmpty()
                ? Arrays.stream(compared).map(position -> places[position]).toArray()
                : compare.positionsIn(theirs);
        Comparison values = new Comparison(ours, compared, theirs, oldCompared, List.of(), stage);

        List<Field> fields = new ArrayList<>(ours.fields());
        for (int position = 0; position < places.length; position++) {
            if (places[position] >= 0) {
                fields.set(position, Pairs.shared(ours.field(position), theirs.field(places[position])));
            }
        }
        Schema output = new Schema(fields).with(flag, Type.TEXT);
        int flagPosition = ours.positionFor(flag);
        Matching matching = new Matching(keys, Selection.range(0, theirs.size()), new InTurn(), stage);
        return Rows.later(
                output,
                () -> matching.run(
                        values.ours().inspect(input), values.theirs().inspect(older), output, (pairs, ledger) -> {
                            Batch rows = pairs.ours();
                            Batch oldRows = pairs.theirs();
                            Verdicts verdicts = stage.judge(rows, ledger);
                            Column flags = flags(pairs, values, verdicts);
                            int[] deleted = pairs.rows(Pairs.Outcome.ONLY_THEIRS);
                            ledger.later(() -> stage.added(deleted.length));
                            for (int position = 0; position < places.length; position++) {
                                if (places[position] >= 0) {
                                    Column before = oldRows.column(places[position]);
                                    rows = rows.with(position, Pairs.shared(rows.column(position), before, deleted));
                                }
                            }
                            return verdicts.apply(rows.with(flagPosition, flags));
                        }));
    }

    private static Column flags(Pairs pairs, Comparison values, RowErrors errors) {
        int size = pairs.batch().size();
        Keys now = Keys.of(values.ours().spell(pairs.ours(), errors, false), size);
        Keys before = Keys.of(values.theirs().spell(pairs.theirs(), errors, false), size);
        int[] flags = new int[size];
        for (int row = 0; row < size; row++) {
            flags[row] = now.agree(row, before) ? 0 : 1;
        }
        for (int row : pairs.rows(Pairs.Outcome.ONLY_OURS)) {
            flags[row] = FLAGS.indexOf("new");
        }
        for (int row : pairs.rows(Pairs.Outcome.ONLY_THEIRS)) {
            flags[row] = FLAGS.indexOf("deleted");
        }
        return TextColumn.ofCells(FLAGS).as(Type.TEXT).take(flags);
    }

    @Override
    public List<Source> sources() {
        return List.of(old);
    }

    @Override
    public Need need() {
        return new Need.Matches(Comparison.keys(key, key, ignore), false);
    }
}
