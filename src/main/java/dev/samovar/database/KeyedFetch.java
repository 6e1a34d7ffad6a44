package dev.samovar.database;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Fetches the rows of a table that have certain keys, through an index. */
record KeyedFetch(Result table, List<String> key) {
    /** Oracle allows 1,000 items in a list, SQL Server 2,100 parameters, and SQLite 1,000 terms. */
    private static final int VALUES_PER_QUERY = 500;
    /** A table of fewer rows is read sooner than its keys are gathered. */
    private static final int SMALL_TABLE = 10_000;
    /** Rows are counted only this far. */
    private static final int HUGE_TABLE = 1_000_000;
    /** About so many rows stream in while one is fetched by its key. */
    private static final int ROWS_PER_KEY = 10;

    int worthwhileKeys(TableName name, Place place) {
        if (!table.columns().stream()
                .filter(column -> key.contains(column.name()))
                .allMatch(KeyedFetch::comparesPlainly)) {
            return 0;
        }
        Dialect dialect = table.database().dialect();
        return table.database().read(place, "read " + table.label(), connection -> {
            // An index with further columns would give the rows of one key in another order.
            if (dialect.indexes(connection, name).stream().noneMatch(index -> key.containsAll(index.columns()))) {
                return 0;
            }
            String some = dialect.firstRows("1 as one from " + dialect.quote(name), HUGE_TABLE);
            int rows = Integer.parseInt(Sql.texts(connection, "select count(*) from (" + some + ") counted")
                    .get(0));
            return rows < SMALL_TABLE ? 0 : rows == HUGE_TABLE ? HUGE_TABLE / 4 : rows / ROWS_PER_KEY;
        });
    }

    /** Whether the database finds at least what Samovar takes for equal, and accepts any value as a key. */
    private static boolean comparesPlainly(TableColumn column) {
        return switch (column.type().type()) {
            case INTEGER, DECIMAL, DATE -> true;
            case TEXT -> column.type().name().matches(".*(char|text).*");
            default -> false;
        };
    }

    Iterator<Select> selects(Batch keys) {
        int step = Math.max(1, VALUES_PER_QUERY / key.size());
        return IntStream.iterate(0, from -> from < keys.size(), from -> from + step)
                .mapToObj(from -> select(keys, from, Math.min(keys.size(), from + step)))
                .iterator();
    }

    private Select select(Batch keys, int from, int to) {
        List<Object> values = new ArrayList<>();
        for (int row = from; row < to; row++) {
            for (Column column : keys.columns()) {
                values.add(Objects.requireNonNull(column.get(row)));
            }
        }
        Dialect dialect = table.database().dialect();
        String oneKey =
                key.stream().map(name -> dialect.quote(name) + " = ?").collect(Collectors.joining(" and ", "(", ")"));
        String condition = key.size() == 1
                ? dialect.quote(key) + " in " + Sql.marks(to - from)
                : String.join(" or ", Collections.nCopies(to - from, oneKey));
        return new Select(table.select().sql() + " where " + condition, values);
    }
}
