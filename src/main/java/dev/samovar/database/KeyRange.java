package dev.samovar.database;

import dev.samovar.data.ColumnName;
import dev.samovar.data.Field;
import dev.samovar.data.Schema;
import dev.samovar.data.Type;
import dev.samovar.flow.Rows;
import dev.samovar.flow.Run;
import dev.samovar.flow.Stage;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.io.Serializable;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.LongToIntFunction;

/**
 * The rows of a table from one key up to another, both included, with all that another machine needs to read them.
 *
 * @param rowsBefore in the earlier ranges, so that a row has the number that it has in the whole table
 */
public record KeyRange(
        String connection, ConnectionSettings settings, String label, String query, long rowsBefore, long rows)
        implements Serializable {
    private static final long serialVersionUID = 1L;

    /** Cuts the span of the table's keys into as many equal parts as are wanted for its count of rows. */
    static List<KeyRange> of(
            Database database, TableName table, ColumnName key, LongToIntFunction wanted, Place place) {
        Dialect dialect = database.dialect();
        return database.read(place, "split table " + table, connection -> {
            String column = dialect.quote(primaryKey(new Catalogue(connection, dialect), table, key));
            String from = " from " + dialect.quote(table);
            long all = number("select count(*)" + from, connection).longValue();
            BigInteger least = all == 0 ? BigInteger.ZERO : number("select min(" + column + ")" + from, connection);
            BigInteger most = all == 0 ? BigInteger.ZERO : number("select max(" + column + ")" + from, connection);
            BigInteger width = most.subtract(least)
                    .divide(BigInteger.valueOf(wanted.applyAsInt(all)))
                    .add(BigInteger.ONE);
            List<KeyRange> ranges = new ArrayList<>();
            long before = 0;
            for (BigInteger first = least; first.compareTo(most) <= 0; first = first.add(width)) {
                String within = from + " where " + column + " between " + first + " and "
                        + most.min(first.add(width).subtract(BigInteger.ONE));
                long rows = number("select count(*)" + within, connection).longValue();
                ranges.add(new KeyRange(
                        database.name(),
                        database.settings(),
                        "table " + table,
                        "select *" + within + " order by " + column,
                        before,
                        rows));
                before += rows;
            }
            return ranges;
        });
    }

    /** Only a key that is unique and never null puts each row in one range, and in one place there. */
    private static String primaryKey(Catalogue catalogue, TableName table, ColumnName key) throws SQLException {
        Schema schema = TableColumn.schemaOf(catalogue.columns(table));
        Field field = schema.field(schema.positionOf(key));
        if (field.type() != Type.INTEGER || !catalogue.primaryKey(table).equals(List.of(field.name()))) {
            throw new Mistake(
                    key.place(),
                    "table " + table + " cannot be split by " + Words.quote(field.name())
                            + ", which is not its primary key of one integer column.",
                    "Name that column, or leave out  split-by");
        }
        return field.name();
    }

    private static BigInteger number(String query, Connection connection) throws SQLException {
        return new BigInteger(Sql.texts(connection, query).get(0));
    }

    /** Reads them over a connection of the caller's own. */
    public Rows read(TableSource source, Stage stage) {
        Run run = stage.run();
        Database database = run.closeLater(new Connections(run.resolve(""), Map.of(connection, settings)))
                .get(new DatabaseName(connection, stage.place()));
        return Result.of(database, label, new Select(query, List.of()), source.nulls(), run, stage.place())
                .rowsAfter(rowsBefore, stage);
    }
}
