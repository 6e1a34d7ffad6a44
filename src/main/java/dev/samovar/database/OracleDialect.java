package dev.samovar.database;

import dev.samovar.data.Type;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Oracle Database, from 12.2 on. A JDBC batch is its array bind. */
final class OracleDialect implements Dialect {
    /** A null in an update, and a value that is too long. */
    private static final Set<Integer> REFUSALS = Set.of(1407, 12899);

    @Override
    public Map<String, String> defaults() {
        return Map.of(
                "oracle.net.CONNECT_TIMEOUT", "5000", "oracle.jdbc.loginTimeout", "7", "oracle.net.keepAlive", "true");
    }

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        return new oracle.jdbc.OracleDriver().connect(url, properties);
    }

    @Override
    public void begin(Connection connection, boolean writing, ZoneId zone) throws SQLException {
        String name =
                zone.normalized() instanceof ZoneOffset offset ? offset.getId().replace("Z", "UTC") : zone.getId();
        Sql.execute(connection, "alter session set time_zone = '" + name + "'");
        connection.setAutoCommit(false);
    }

    @Override
    public boolean readersBlockWriters(Connection connection) {
        return false;
    }

    /** Oracle has no such statement. */
    @Override
    public void release(Connection connection, Savepoint savepoint) {}

    @Override
    public void checkDeferred(Connection connection) throws SQLException {
        Sql.execute(connection, "set constraints all immediate");
    }

    @Override
    public String newName(String name) {
        Dialect.within(name, name.getBytes(StandardCharsets.UTF_8).length, 128, "bytes");
        return Sql.isPlainName(name) ? name.toUpperCase(Locale.ROOT) : name;
    }

    @Override
    public String opaqueSql() {
        return "\\b[nN]?[qQ]'(?:\\[.*?]|\\{.*?}|\\(.*?\\)|<.*?>|(?<mark>.).*?\\k<mark>)'|" + Sql.STANDARD_OPAQUE;
    }

    /** A varchar2 holds 4,000 bytes, which is 1,000 characters at worst. There is no type for a time of day. */
    @Override
    public String typeName(SqlType type, boolean key) {
        int size = type.size();
        return switch (type.type()) {
            case CELL, TEXT ->
                size > 4000 && !key
                        ? "clob"
                        : "varchar2(" + (size > 0 ? Math.min(size, 4000) : key ? 255 : 4000) + " char)";
            case INTEGER -> size <= 2 ? "number(5)" : size <= 4 ? "number(10)" : "number(19)";
            case DECIMAL ->
                !type.fitsDecimal(38, 38)
                        ? "varchar2(4000 char)"
                        : type.scale() < 0 ? "number" : "number" + type.digits(38);
            case DOUBLE -> size == 4 ? "binary_float" : "binary_double";
            case BOOLEAN -> "number(1)";
            case DATE -> "date";
            case TIME -> "varchar2(18 char)";
            case TIMESTAMP -> "timestamp(" + Math.max(6, type.scale()) + ")";
            case INSTANT -> "timestamp(" + Math.max(6, type.scale()) + ") with time zone";
            case BINARY -> key ? "raw(2000)" : "blob";
        };
    }

    @Override
    public SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        SqlType type = SqlType.of(columns, column);
        return switch (type.name()) {
            case "date" -> type.as(Type.TIMESTAMP, 0, 0);
            case "binary_float" -> type.as(Type.DOUBLE, 4, 0);
            case "binary_double" -> type.as(Type.DOUBLE, 8, 0);
            case "timestamp with time zone", "timestamp with local time zone" ->
                type.as(Type.INSTANT, 0, columns.getScale(column));
            // The precision of a float counts bits.
            default ->
                type.type() == Type.DECIMAL && type.scale() < 0 ? type.as(Type.DECIMAL, 0, SqlType.ANY_SCALE) : type;
        };
    }

    @Override
    public String message(SQLException error) {
        return String.valueOf(error.getMessage()).replaceAll("\\s*(Help: )?https://docs\\.oracle\\.com/\\S*", "");
    }

    /** A trigger raises errors from 20000 to 20999. */
    @Override
    public boolean refusesRow(SQLException error) {
        return Dialect.super.refusesRow(error)
                || REFUSALS.contains(error.getErrorCode())
                || error.getErrorCode() / 1000 == 20;
    }

    @Override
    public String clock() {
        return "select to_char(systimestamp, 'YYYY-MM-DD HH24:MI:SS.FF6TZH:TZM') from dual";
    }
}
