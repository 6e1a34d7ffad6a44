package dev.samovar.database;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Schema;
import dev.samovar.data.Selection;
import dev.samovar.database.TableTarget.Mode;
import dev.samovar.database.TableTarget.NewColumns;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Spool;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Words;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table target within one run. Rows for a column that is yet to be made are all seen first, and held meanwhile, so
 * that the column fits the last of them as well as the first.
 */
final class TableWriting {
    private final TableTarget target;
    private final Transaction transaction;
    private final Stage stage;
    private final Database database;
    private final Dialect dialect;

    TableWriting(TableTarget target, Transaction transaction, Stage stage) {
        this.target = target;
        this.transaction = transaction;
        this.stage = stage;
        this.database = transaction.database();
        this.dialect = database.dialect();
    }

    long write(Rows input) throws SQLException {
        Rows rows = target.mode() == Mode.SYNC ? Flags.apply(input, target.flag(), stage) : input;
        Schema schema =
                rows.schema().project(Selection.range(0, rows.schema().size() - (target.mode() == Mode.SYNC ? 1 : 0)));
        TableName table = target.mode().addsRows()
                ? transaction.find(target.table())
                : transaction.inspect(catalogue -> catalogue.require(target.table(), database, stage.place()));
        int[] key = keyOf(table, schema);
        int[] lacking = table == null ? schema.positionsExcept() : lackingIn(table, schema, key);
        if (table != null && lacking.length == 0 && !transaction.conflictsWithReaders()) {
            return load(rows, schema, table, key);
        }
        try (Spool spool = new Spool(rows.schema(), stage.run())) {
            List<TableColumn> made = survey(rows, lacking, key, spool);
            table = table == null ? create(made, key) : add(table, made);
            return load(spool.rows(), schema, table, key);
        }
    }

    private int[] keyOf(@Nullable TableName table, Schema schema) throws SQLException {
        if (!target.key().isEmpty() || !target.mode().needsKey()) {
            return schema.positionsOf(target.key());
        }
        List<String> primary =
                table == null ? List.of() : transaction.inspect(catalogue -> catalogue.primaryKey(table));
        if (primary.isEmpty()) {
            throw new Mistake(
                    stage.place(),
                    "table " + Words.quote(target.table())
                            + (table == null ? " is not there yet" : " has no primary key")
                            + ", and this mode must tell which row is which.",
                    "Name the columns that do, as in  key: [" + schema.field(0).name() + "]");
        }
        return schema.positionsOf(primary.stream()
                .map(name -> new ColumnName(name, stage.place()))
                .toList());
    }

    /** The input's columns that have to be added to the table. */
    private int[] lackingIn(TableName table, Schema schema, int[] key) throws SQLException {
        Schema theirs = TableColumn.schemaOf(transaction.inspect(catalogue -> catalogue.columns(table)));
        Selection lacking = new Selection(schema.size());
        for (int position = 0; position < schema.size(); position++) {
            String name = schema.field(position).name();
            boolean needed =
                    contains(key, position) || (target.mode() != Mode.DELETE && target.columns() == NewColumns.MATCH);
            if (theirs.find(name) >= 0) {
                continue;
            }
            if (needed) {
                String hint = Words.didYouMean(name, theirs.names());
                throw new Mistake(
                        stage.place(),
                        "table " + Words.quote(table.toString()) + " has no column " + Words.quote(name) + ". It has "
                                + theirs + ".",
                        hint.isEmpty() && !contains(key, position)
                                ? "Drop or rename the column, or have it added with  columns: add"
                                : hint);
            }
            lacking.addIf(position, target.mode() != Mode.DELETE && target.columns() == NewColumns.ADD);
        }
        return lacking.toArray();
    }

    static boolean contains(int[] positions, int position) {
        return Arrays.stream(positions).anyMatch(other -> other == position);
    }

    /** Drains the rows into the spool, and returns the columns that would hold those at the positions. */
    private List<TableColumn> survey(Rows rows, int[] positions, int[] key, Spool spool) {
        Schema schema = rows.schema().project(positions);
        List<String> names = schema.names().stream().map(dialect::newName).toList();
        List<Survey> surveys = schema.fields().stream().map(Survey::new).toList();
        rows.drain(
                (batch, ledger) -> {
                    for (int i = 0; i < positions.length; i++) {
                        surveys.get(i).add(batch.column(positions[i]));
                    }
                    return spool.pack(batch);
                },
                spool::add);
        List<TableColumn> columns = new ArrayList<>();
        for (int i = 0; i < positions.length; i++) {
            boolean isKey = contains(key, positions[i]);
            columns.add(new TableColumn(names.get(i), surveys.get(i).type(dialect, isKey), !isKey));
        }
        return columns;
    }

    /** Another target of the run, or another run, may have made it while the rows were read. */
    private TableName create(List<TableColumn> columns, int[] key) throws SQLException {
        TableName made = transaction.find(target.table());
        if (made != null) {
            return add(made, pick(columns, lackingIn(made, TableColumn.schemaOf(columns), key)));
        }
        TableName wanted = transaction.inspect(catalogue -> catalogue.locate(target.table()));
        TableName table = new TableName(wanted.schema(), dialect.newName(wanted.name()));
        List<String> primary = TableColumn.namesOf(pick(columns, key));
        transaction.define(dialect.createTable(table, columns, primary, primary), "drop table " + dialect.quote(table));
        return table;
    }

    private static List<TableColumn> pick(List<TableColumn> columns, int[] positions) {
        return Arrays.stream(positions).mapToObj(columns::get).toList();
    }

    private TableName add(TableName table, List<TableColumn> columns) throws SQLException {
        String alter = "alter table " + dialect.quote(table);
        for (TableColumn column : columns) {
            String name = dialect.quote(column.name());
            transaction.define(
                    alter + " add " + name + " " + dialect.typeName(column.type(), false),
                    alter + " drop column " + name);
            stage.run()
                    .say(stage.place()
                            .say("table " + Words.quote(table.toString()) + " gets the column "
                                    + Words.quote(column.name()) + "."));
        }
        return table;
    }

    private long load(Rows rows, Schema schema, TableName table, int[] key) throws SQLException {
        List<TableColumn> theirs = transaction.inspect(catalogue -> catalogue.columns(table));
        Fitting fitting = new Fitting(schema, theirs, key, target.mode(), dialect, stage);
        Loader loader = transaction.perform(connection ->
                dialect.loader(new Load(connection, dialect, table, theirs, fitting.columns(), fitting.key(), stage)));
        if (target.mode() == Mode.REPLACE) {
            transaction.perform(connection -> {
                loader.clear();
                return true;
            });
        }
        long written = new Sending(transaction, loader, target.mode(), stage).send(rows, fitting);
        if (written == 0 && target.mode() == Mode.REPLACE && !target.allowEmpty()) {
            throw new Failure(
                    stage.place(),
                    "table " + Words.quote(target.table())
                            + ": the input has no rows, so mode \"replace\" would empty it. The table is unchanged.",
                    "Check the source. If an empty table is what you want, add  allow-empty: true");
        }
        return transaction.perform(connection -> {
            loader.finish();
            return written;
        });
    }
}
