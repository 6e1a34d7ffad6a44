package dev.samovar.database;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.flow.Target;
import dev.samovar.problem.Mistake;
import dev.samovar.spec.Default;
import dev.samovar.spec.Doc;
import dev.samovar.spec.Kind;
import dev.samovar.spec.NotEmpty;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;

@Kind(
        summary = "Writes to a table, which is made if it is not there.",
        example = "{table: people, db: shop, mode: upsert, key: [id]}",
        details =
                "Columns are matched by name. All tables of one connection are written in one transaction, which commits"
                        + " when every row is through. A value that its column would cut or round is a row error, and so is a row"
                        + " that the database refuses.")
public record TableTarget(
        @Doc("The table, or `schema.table`.") @NotEmpty String table,
        @Doc(DatabaseName.DOC) @Default(Connections.LOCAL) DatabaseName db,

        @Doc("`append` adds the rows, and `replace` puts them in place of all others. By their key, `upsert` updates or"
                + " adds them, `update` changes them (a key that is not there is a row error), `delete` removes them,"
                + " and `sync` does what the flag of a `diff` says.")
        @Default("append")
        Mode mode,

        @Doc(
                "The columns that tell which row is which; by default, the table's primary key. Of two rows with one key, the"
                        + " later wins, except in `append`. A null key is a row error. A new table gets it as its primary key.")
        @Default("[]")
        List<ColumnName> key,

        @Doc(
                "What becomes of a column that the table lacks: `match` makes it a mistake, `add` adds it to the table, and"
                        + " `ignore` leaves it out.")
        @Default("match")
        NewColumns columns,

        @Doc("Whether `replace` may leave the table with no rows.") @Default("false")
        boolean allowEmpty,

        @Doc(
                "For `sync`, the column with the flag: `new` and `changed` rows are upserted, `deleted` ones are deleted, and"
                        + " `identical` ones are dropped.")
        @Default("flagfield")
        ColumnName flag,

        @Doc("For `upsert` and `sync`: columns that a new row gets, but that stay as they are in a row that is there.")
        @Default("[]")
        List<ColumnName> insertOnly,

        @Doc("Whether a number or time that is finer than its column is rounded to fit, and not a row error.")
        @Default("false")
        boolean round,

        @Doc("Whether empty text is written as null.") @Default("false")
        boolean emptyAsNull,

        @Doc("Columns that are not written, though the rows that go to `on-error` have them.") @Default("[]")
        List<ColumnName> leaveOut)
        implements Target {

    /** What the rows do to the table. */
    public enum Mode {
        APPEND,
        REPLACE,
        UPSERT,
        UPDATE,
        DELETE,
        SYNC;

        boolean needsKey() {
            return this != APPEND && this != REPLACE;
        }

        boolean addsRows() {
            return this != UPDATE && this != DELETE;
        }
    }

    /** What becomes of a column that the table lacks. */
    public enum NewColumns {
        MATCH,
        ADD,
        IGNORE
    }

    boolean leavesOut(Field column) {
        return leaveOut.stream().anyMatch(name -> name.name().equalsIgnoreCase(column.name()));
    }

    @Override
    public void check(Schema schema, Stage stage) {
        Database database = db.in(stage.run());
        if (schema.size() == 0) {
            throw new Mistake(stage.place(), "the rows have no columns to write.", "");
        }
        if (Arrays.stream(schema.positionsOf(key)).distinct().count() < key.size()) {
            throw new Mistake(stage.place(), "the key names a column twice.", "");
        }
        schema.positionsOf(insertOnly);
        schema.positionsOf(leaveOut);
        ColumnMatch match = ColumnMatch.of(this, schema, stage.place());
        match.schema().positionsOf(key);
        if (database.exists()) {
            database.read(stage.place(), "find table " + table, connection -> {
                Catalogue catalogue = new Catalogue(connection, database.dialect());
                TableName found = catalogue.find(table);
                return found == null ? new int[0] : match.lackingIn(found, match.keyOf(found, catalogue), catalogue);
            });
        }
    }

    @Override
    public long write(Rows rows, Stage stage) {
        if (mode == Mode.REPLACE && stage.run().isRetry()) {
            return new TableTarget(
                            table,
                            db,
                            Mode.APPEND,
                            key,
                            columns,
                            allowEmpty,
                            flag,
                            insertOnly,
                            round,
                            emptyAsNull,
                            leaveOut)
                    .write(rows, stage);
        }
        Database database = db.in(stage.run());
        Transaction transaction = Transaction.of(database, stage);
        if (mode == Mode.APPEND) {
            transaction.noteUnrepeatable();
        }
        try {
            return new TableWriting(this, transaction, stage).write(rows);
        } catch (SQLException e) {
            throw database.failure(stage.place(), "write table " + table, e);
        }
    }

    @Override
    public String connection(Run run) {
        return db.in(run).name();
    }

    @Override
    public boolean overwrites() {
        return mode == Mode.REPLACE;
    }
}
