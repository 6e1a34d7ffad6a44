package dev.samovar.step.keyed;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.Origins;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Selection;
import dev.samovar.flow.KeyedSource;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Spool;
import dev.samovar.flow.Stage;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Asks a source for only those of its rows that ours can match, if ours have few enough keys for that to pay. */
record Narrowing(KeyedSource source, Comparison comparison, Stage stage) {
    /** A key that cannot be read as their type matches nothing. If that is an error, the matching says so. */
    private static final RowErrors UNHEEDED = RowErrors.of((row, column, reason) -> {}, (row, column, reason) -> {});

    record Inputs(Rows ours, Rows theirs) {}

    Inputs apply(Rows ours, Rows theirs) {
        List<Field> fields = IntStream.range(0, comparison.size())
                .mapToObj(comparison.theirs()::field)
                .toList();
        List<String> names = fields.stream().map(Field::name).toList();
        int most = comparison.isPlainEquality() ? source.keysWorthFetching(names, stage.run()) : 0;
        if (most == 0) {
            return new Inputs(ours, theirs);
        }
        Spool spool = Spool.of(ours, stage.run());
        Batch keys = distinctKeys(spool.rows(), fields, most);
        return new Inputs(
                spool.rows().atEnd(spool::close), keys == null ? theirs : stage.open(source.narrowedTo(names, keys)));
    }

    /** Null if there are too many. */
    private @Nullable Batch distinctKeys(Rows ours, List<Field> fields, int most) {
        KeyTable seen = new KeyTable();
        List<ColumnBuilder> distinct =
                fields.stream().map(field -> ColumnBuilder.of(field.type(), 0)).toList();
        Iterator<Batch> batches = ours.map(Matching.unnamed(fields), (batch, ledger) -> asTheirs(batch, fields))
                .iterator();
        while (batches.hasNext()) {
            Batch batch = batches.next();
            int[] numbers = seen.add(Keys.of(batch.columns(), batch.size()));
            if (seen.size() > most) {
                return null;
            }
            for (int position = 0; position < fields.size(); position++) {
                for (int row = 0; row < numbers.length; row++) {
                    if (numbers[row] < 0) {
                        distinct.get(position).add(batch.column(position), row);
                    }
                }
            }
        }
        List<Column> columns = distinct.stream().map(ColumnBuilder::build).toList();
        return Batch.of(seen.size(), columns, Origins.at(new long[seen.size()]));
    }

    /** Our keys in their types, less those with a null. */
    private Batch asTheirs(Batch batch, List<Field> fields) {
        List<Column> keys = new ArrayList<>();
        for (Column spelt : comparison.ours().spell(batch, UNHEEDED, true)) {
            Field their = fields.get(keys.size());
            keys.add(new Conversion(their, their.type(), stage.run().now().getZone()).apply(spelt, UNHEEDED));
        }
        Selection whole = new Selection(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            boolean hasNull = false;
            for (Column key : keys) {
                hasNull |= key.isNull(row);
            }
            whole.addIf(row, !hasNull);
        }
        return batch.withColumns(keys).select(whole.toArray());
    }
}
