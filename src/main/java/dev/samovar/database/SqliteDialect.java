package dev.samovar.database;

import dev.samovar.data.Numerals;
import dev.samovar.data.Type;
import dev.samovar.problem.Failure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.JDBC;

/** SQLite, where a declared type is only a hint, and one connection writes at a time. */
final class SqliteDialect implements Dialect {
    private static final String PREFIX = "jdbc:sqlite:";
    private static final Pattern NETWORK_DISK =
            Pattern.compile("(?i)nfs.*|cifs|smb.*|afpfs|9p|drvfs|v\\w+fs|vboxsf|fuse\\..*");
    private static final Set<Integer> REFUSALS = Set.of(18, 19, 20); // too big, constraint, mismatch
    private static final Set<Integer> PASSING = Set.of(5, 6, 10, 13); // busy, locked, input or output, full

    /** Null for a database in memory, or one that is named by a URI. */
    private static @Nullable Path fileOf(String url) {
        String name = url.substring(PREFIX.length()).split("\\?", 2)[0];
        return name.isEmpty() || name.startsWith(":") || name.startsWith("file:") ? null : Path.of(name);
    }

    @Override
    public String resolve(String url, Path project) {
        Path file = fileOf(url);
        String options = url.contains("?") ? url.substring(url.indexOf('?')) : "";
        return file == null
                ? url
                : PREFIX + project.toAbsolutePath().resolve(file).normalize() + options;
    }

    @Override
    public Map<String, String> defaults() {
        return Map.of("busy_timeout", "60000", "cache_size", "-32768", "jdbc.get_generated_keys", "false");
    }

    @Override
    public Connection connect(String url, Properties properties) throws SQLException {
        Path file = fileOf(url);
        Path folder = file == null ? null : file.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            try {
                Files.createDirectories(folder);
            } catch (IOException e) {
                throw new SQLException(
                        Failure.cannot("make the folder " + folder, e).getMessage());
            }
        }
        return JDBC.createConnection(url, properties);
    }

    @Override
    public boolean isEmbedded() {
        return true;
    }

    @Override
    public boolean exists(String url) {
        Path file = fileOf(url);
        return file == null || Files.exists(file);
    }

    /** A transaction that turned from reading to writing would fail at once on a busy file, and not wait. */
    @Override
    public void begin(Connection connection, boolean writing, ZoneId zone) throws SQLException {
        if (writing && readersBlockWriters(connection) && isOnLocalDisk(connection)) {
            startLog(connection);
        }
        connection.setAutoCommit(false);
        if (writing) {
            Sql.execute(connection, "commit; begin immediate");
        }
    }

    /** A reader that is open keeps the file from changing its mode. The run can do without, so it does not wait. */
    private void startLog(Connection connection) throws SQLException {
        String patience = Sql.texts(connection, "pragma busy_timeout").get(0);
        try {
            Sql.execute(connection, "pragma busy_timeout = 0; pragma journal_mode = wal");
        } catch (SQLException e) {
            if (!isPassing(e)) {
                throw e;
            }
        }
        Sql.execute(connection, "pragma busy_timeout = " + patience);
    }

    private static boolean isOnLocalDisk(Connection connection) throws SQLException {
        Path file = fileOf(connection.getMetaData().getURL());
        try {
            return file != null
                    && !file.toString().startsWith("\\\\")
                    && !NETWORK_DISK.matcher(Files.getFileStore(file).type()).matches();
        } catch (IOException unknown) {
            return false;
        }
    }

    @Override
    public boolean readersBlockWriters(Connection connection) throws SQLException {
        return !Sql.texts(connection, "pragma journal_mode").contains("wal");
    }

    @Override
    public boolean rollsBackDefinitions() {
        return true;
    }

    @Override
    public String opaqueSql() {
        return Sql.STANDARD_OPAQUE + "|`[^`]*+`|\\[[^\\]]*+]";
    }

    @Override
    public String typeName(SqlType type, boolean key) {
        return switch (type.type()) {
            case CELL, TEXT -> "TEXT";
            case INTEGER -> "INTEGER";
            case DECIMAL -> decimalName(type);
            case DOUBLE -> "REAL";
            case BOOLEAN -> "BOOLEAN";
            case DATE -> "DATE";
            case TIME -> "TIME";
            case TIMESTAMP -> "TIMESTAMP";
            case INSTANT -> "TIMESTAMPTZ";
            case BINARY -> "BLOB";
        };
    }

    /** The scale in the name brings back the zeros that SQLite drops. */
    private static String decimalName(SqlType type) {
        if (!type.fitsDecimal(Numerals.INFERRED_DIGITS, Numerals.INFERRED_DIGITS)) {
            return "TEXT";
        }
        return type.scale() == SqlType.ANY_SCALE ? "DECIMAL" : "DECIMAL" + type.digits(Numerals.INFERRED_DIGITS);
    }

    /** Follows SQLite's rules of affinity, after the names of the types that it does not have. */
    @Override
    public SqlType typeOf(ResultSetMetaData columns, int column) throws SQLException {
        String name = columns.getColumnTypeName(column).toLowerCase(Locale.ROOT).strip();
        Type type = switch (name) {
            case "boolean", "bool" -> Type.BOOLEAN;
            case "date" -> Type.DATE;
            case "time" -> Type.TIME;
            case "timestamp", "datetime" -> Type.TIMESTAMP;
            case "timestamptz", "timestamp with time zone" -> Type.INSTANT;
            case "decimal" -> Type.DECIMAL;
            case "numeric" -> columns.getPrecision(column) > 0 ? Type.DECIMAL : Type.CELL;
            default -> affinityOf(name);
        };
        return switch (type) {
            case DECIMAL ->
                new SqlType(
                        type, 0, columns.getPrecision(column) > 0 ? columns.getScale(column) : SqlType.ANY_SCALE, name);
            case INTEGER, DOUBLE -> new SqlType(type, 8, 0, name);
            default -> new SqlType(type, 0, 9, name);
        };
    }

    private static Type affinityOf(String name) {
        if (name.contains("int")) {
            return Type.INTEGER;
        } else if (name.contains("char") || name.contains("clob") || name.contains("text")) {
            return Type.TEXT;
        } else if (name.contains("blob")) {
            return Type.BINARY;
        }
        return name.contains("real") || name.contains("floa") || name.contains("doub") ? Type.DOUBLE : Type.CELL;
    }

    @Override
    public String message(SQLException error) {
        return String.valueOf(error.getMessage()).replaceFirst("(?s)^\\[SQLITE_\\w+] [^(]*\\((.*)\\)$", "$1");
    }

    @Override
    public boolean refusesRow(SQLException error) {
        return REFUSALS.contains(error.getErrorCode()) || Dialect.super.refusesRow(error);
    }

    @Override
    public boolean isPassing(SQLException error) {
        return PASSING.contains(error.getErrorCode());
    }
}
