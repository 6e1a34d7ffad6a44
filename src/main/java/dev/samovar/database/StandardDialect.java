package dev.samovar.database;

import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.Locale;
import java.util.Properties;
import java.util.ServiceLoader;
import org.jspecify.annotations.Nullable;

/** Any database whose JDBC driver is in the project's {@code lib/}. */
final class StandardDialect implements Dialect {
    /** The pool connects on threads of its own, which do not see {@code lib/}. */
    private final ClassLoader drivers = Thread.currentThread().getContextClassLoader();

    private volatile String quote = "\"";
    private volatile boolean storesUpperCase;
    private volatile boolean storesLowerCase;

    @Override
    public @Nullable Connection connect(String url, Properties properties) throws SQLException {
        for (Driver driver : ServiceLoader.load(Driver.class, drivers)) {
            if (driver.acceptsURL(url)) {
                Connection connection = driver.connect(url, properties);
                DatabaseMetaData about = connection.getMetaData();
                quote = about.getIdentifierQuoteString().isBlank() ? "\"" : about.getIdentifierQuoteString();
                storesUpperCase = about.storesUpperCaseIdentifiers();
                storesLowerCase = about.storesLowerCaseIdentifiers();
                return connection;
            }
        }
        return null;
    }

    @Override
    public String quote(String name) {
        return quote + name.replace(quote, quote + quote) + quote;
    }

    /** A plain name is stored as the database would store it unquoted, so that people can leave the quotes out. */
    @Override
    public String newName(String name) {
        if (!Sql.isPlainName(name)) {
            return name;
        }
        return storesUpperCase ? name.toUpperCase(Locale.ROOT) : storesLowerCase ? name.toLowerCase(Locale.ROOT) : name;
    }

    @Override
    public String typeName(SqlType type, boolean key) {
        return switch (type.type()) {
            case CELL, TEXT ->
                type.size() > 4000 && !key
                        ? "clob"
                        : "varchar(" + (type.size() > 0 ? Math.min(type.size(), 4000) : key ? 255 : 4000) + ")";
            case INTEGER -> type.size() <= 2 ? "smallint" : type.size() <= 4 ? "integer" : "bigint";
            case DECIMAL -> type.fitsDecimal(38, 38) ? "decimal" + type.digits(38) : "varchar(4000)";
            case DOUBLE -> "double precision";
            case BOOLEAN -> "boolean";
            case DATE -> "date";
            case TIME -> "time(" + type.scale() + ")";
            case TIMESTAMP -> "timestamp(" + type.scale() + ")";
            case INSTANT -> "timestamp(" + type.scale() + ") with time zone";
            case BINARY -> key ? "varbinary(255)" : "blob";
        };
    }
}
