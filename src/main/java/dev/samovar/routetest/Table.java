package dev.samovar.routetest;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.flow.Rows;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Rows as a text file would have them, where a null is empty. */
record Table(List<String> columns, List<List<String>> rows) {
    static Table emptyLike(Rows rows) {
        return new Table(rows.schema().names(), new ArrayList<>());
    }

    static Table of(Rows rows) {
        Table table = emptyLike(rows);
        rows.forEach(table::add);
        return table;
    }

    /** The same rows, which are added to this table as they pass. */
    Rows tapping(Rows passing) {
        return passing.map(passing.schema(), (batch, ledger) -> {
            ledger.later(() -> add(batch));
            return batch;
        });
    }

    private void add(Batch batch) {
        List<Column> values = batch.columns();
        for (int row = 0; row < batch.size(); row++) {
            List<String> cells = new ArrayList<>();
            for (Column column : values) {
                cells.add(Objects.toString(column.text(row), ""));
            }
            rows.add(cells);
        }
    }

    /** These columns, in this order. */
    Table select(List<String> names) {
        List<Integer> positions = names.stream().map(columns::indexOf).toList();
        return new Table(
                names,
                rows.stream()
                        .map(row -> positions.stream().map(row::get).toList())
                        .toList());
    }
}
