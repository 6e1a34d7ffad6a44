package dev.samovar.database;

import com.microsoft.sqlserver.jdbc.SQLServerDriver;
import dev.samovar.data.Column;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Microsoft SQL Server, from 2016 on. */
final class SqlServerDialect implements Dialect {
    /** Overflows, failed conversions, nulls, constraints, repeated keys, values that are too long, a trigger's error. */
    private static final Set<Integer> REFUSALS =
            Set.of(220, 241, 242, 245, 515, 547, 2601, 2627, 2628, 4815, 8114, 8115, 8152, 50000);

    @Override
    public Map<String, String> defaults() {
        return Map.of("loginTimeout", "7", "sendTimeAsDatetime", "false", "applicationName", "Samovar");
    }

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        return new SQLServerDriver().connect(url, properties);
    }

    @Override
    public boolean rollsBackDefinitions() {
        return true;
    }

    /** SQL Server has no such statement. */
    @Override
    public void release(Connection connection, Savepoint savepoint) {}

    @Override
    public String quote(String name) {
        return '[' + name.replace("]", "]]") + ']';
    }

    @Override
    public String newName(String name) {
        return Dialect.within(name, name.length(), 128, "characters");
    }

    @Override
    public String opaqueSql() {
        return Sql.STANDARD_OPAQUE + "|\\[(?:[^\\]]++|]])*+]";
    }

    /** A length counts UTF-16 units, of which a character may take two. A key has at most 900 bytes. */
    @Override
    public String typeName(SqlType type, boolean key) {
        int size = type.size();
        return switch (type.type()) {
            case CELL, TEXT ->
                key
                        ? "nvarchar(" + (size > 0 ? Math.min(2L * size, 450) : 450)
                                + ") collate Latin1_General_100_BIN2"
                        : size > 0 && size <= 2000 ? "nvarchar(" + 2 * size + ")" : "nvarchar(max)";
            case INTEGER -> size <= 2 ? "smallint" : size <= 4 ? "int" : "bigint";
            case DECIMAL ->
                type.fitsDecimal(38, 38) ? "decimal" + type.digits(38) : typeName(SqlType.of(Type.TEXT), key);
            case DOUBLE -> size == 4 ? "real" : "float";
            case BOOLEAN -> "bit";
            case DATE -> "date";
            case TIME -> type.scale() > 7 ? "varchar(40)" : "time(7)";
            case TIMESTAMP -> type.scale() > 7 ? "varchar(40)" : "datetime2(7)";
            case INSTANT -> type.scale() > 7 ? "varchar(40)" : "datetimeoffset(7)";
            case BINARY -> key ? "varbinary(900)" : "varbinary(max)";
        };
    }

    @Override
    public SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        SqlType type = SqlType.of(columns, column);
        if (type.name().equals("datetimeoffset")) {
            return type.as(Type.INSTANT, 0, columns.getScale(column));
        }
        return type.size() > 8000 ? type.as(type.type(), 0, 0) : type;
    }

    @Override
    public boolean refusesRow(SQLException error) {
        return Dialect.super.refusesRow(error) || REFUSALS.contains(error.getErrorCode());
    }

    @Override
    public String firstRows(String query, int rows) {
        return "select top " + rows + " " + query;
    }

    /** Text counts in UTF-16 units, a {@code datetime} in 300ths of a second, and a {@code smalldatetime} in minutes. */
    @Override
    public void check(Column values, TableColumn column, RowErrors errors) {
        Limits.checkFinite(values, column, errors);
        int size = column.type().size();
        if (values.type() == Type.TEXT && size > 0 && values instanceof TextColumn text) {
            Limits.refuse(
                    values,
                    column,
                    errors,
                    "is too long for",
                    row -> text.length(row) > size && text.string(row).length() > size);
        }
        if (values instanceof MomentColumn moments && column.type().name().equals("datetime")) {
            Limits.refuse(
                    values,
                    column,
                    errors,
                    "would be rounded in",
                    row -> "037".indexOf('0' + moments.nanos(row) / 1_000_000 % 10) < 0);
        } else if (values instanceof MomentColumn moments
                && column.type().name().equals("smalldatetime")) {
            Limits.refuse(values, column, errors, "would be rounded in", row -> moments.seconds(row) % 60 != 0);
        }
    }

    @Override
    public Loader loader(Load load) throws SQLException {
        return new SqlServerLoader(load);
    }

    @Override
    public String clock() {
        return "select convert(varchar(40), sysdatetimeoffset(), 121)";
    }
}
