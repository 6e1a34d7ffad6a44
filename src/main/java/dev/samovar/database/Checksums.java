package dev.samovar.database;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Conversion;
import dev.samovar.data.Field;
import dev.samovar.data.Keys;
import dev.samovar.data.RowErrors;
import dev.samovar.data.Schema;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicLongArray;
import java.util.stream.IntStream;

/** The counts and checksums of a table and its copy. Neither the order of the rows nor a number's trailing zeros count. */
final class Checksums {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    /** A value that cannot be converted back is left as null, which the checksum shows. */
    private static final RowErrors UNHEEDED = RowErrors.of((row, column, reason) -> {}, (row, column, reason) -> {});

    private final Schema schema;
    private final Type[] compared;
    private final Dialect dialect;
    private final ZoneId zone;
    private final Side original;
    private final Side copy;

    /** A sum over whole rows, and one for each column, so that a difference can be named. */
    private record Side(AtomicLong rows, AtomicLong whole, AtomicLongArray columns) {
        Side(int width) {
            this(new AtomicLong(), new AtomicLong(), new AtomicLongArray(width));
        }
    }

    /** Values are compared in the original's type; cells have none, and are compared in the copy's. */
    Checksums(Schema schema, Schema theirs, Dialect dialect, ZoneId zone) {
        this.schema = schema;
        this.dialect = dialect;
        this.zone = zone;
        compared = new Type[schema.size()];
        for (int position = 0; position < compared.length; position++) {
            Field field = schema.field(position);
            int there = theirs.find(field.name());
            compared[position] = field.type() == Type.CELL && there >= 0
                    ? theirs.field(there).type()
                    : field.type();
        }
        original = new Side(schema.size());
        copy = new Side(schema.size());
    }

    /** On any thread. Returns the batch. */
    Batch addOriginal(Batch batch) {
        add(batch.columns(), batch.size(), original);
        return batch;
    }

    /** Returns how many rows the copy has. */
    long addCopy(Connection connection, TableName table) throws SQLException {
        List<TableColumn> all = dialect.columns(connection, table);
        Schema theirs = TableColumn.schemaOf(all);
        List<TableColumn> columns =
                schema.names().stream().map(name -> all.get(theirs.find(name))).toList();
        Select select = new Select(
                "select " + dialect.quote(TableColumn.namesOf(columns)) + " from " + dialect.quote(table), List.of());
        Cursor cursor = dialect.cursor(connection, select, columns);
        for (Cursor.Fetched rows = cursor.fetch(); rows != null; rows = cursor.fetch()) {
            add(rows.columns((row, column, spelling) -> {}), rows.size(), copy);
        }
        return copy.rows().get();
    }

    private void add(List<Column> columns, int size, Side side) {
        long[] rows = new long[size];
        for (int position = 0; position < columns.size(); position++) {
            Column values = new Conversion(schema.field(position), compared[position], zone)
                    .apply(columns.get(position), UNHEEDED);
            Keys keys = Keys.of(List.of(values), size);
            long sum = 0;
            for (int row = 0; row < size; row++) {
                // Oracle keeps empty text as null.
                boolean absent = values.isNull(row)
                        || (dialect instanceof OracleDialect
                                && values instanceof TextColumn text
                                && text.length(row) == 0);
                long hash = absent ? 0 : keys.hash(row) + 1L;
                sum += hash;
                rows[row] = Long.rotateLeft((rows[row] + hash) * MIX, 29);
            }
            side.columns().addAndGet(position, sum);
        }
        side.rows().addAndGet(size);
        side.whole().addAndGet(Arrays.stream(rows).sum());
    }

    /** Says that the two agree, or throws a Failure that says how they differ. */
    String verdict(Place place) {
        long rows = original.rows().get();
        if (rows != copy.rows().get()) {
            throw new Failure(
                    place,
                    Words.count(rows, "row") + " were read, but the copy has "
                            + Words.number(copy.rows().get()) + ". It was undone.",
                    "");
        }
        if (original.whole().get() != copy.whole().get()) {
            List<String> differing = IntStream.range(0, schema.size())
                    .filter(position ->
                            original.columns().get(position) != copy.columns().get(position))
                    .mapToObj(position -> schema.field(position).name())
                    .toList();
            throw new Failure(
                    place,
                    "the copy's checksum differs" + (differing.isEmpty() ? "" : " in " + Words.list(differing))
                            + ", so it was undone.",
                    "Look for a trigger, or a type that changes its values, in the copy's table.");
        }
        return Words.count(rows, "row") + ", checksum "
                + HexFormat.of().toHexDigits(original.whole().get()) + " on both sides.";
    }
}
