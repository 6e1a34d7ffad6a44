package dev.samovar.database;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table's name as its database stores it.
 *
 * @param schema empty for the connection's own; in MySQL, a database
 */
public record TableName(String schema, String name) {
    private static final String PART = "(\"(?:[^\"]|\"\")+\"|[^.\"]+)";
    private static final Pattern QUALIFIED = Pattern.compile("(?:" + PART + "\\.)?" + PART);

    /** Reads {@code table} or {@code schema.table}; a part that has a dot of its own stands in double quotes. */
    public static TableName parse(String written) {
        Matcher parts = QUALIFIED.matcher(written);
        return parts.matches()
                ? new TableName(parts.group(1) == null ? "" : unquoted(parts.group(1)), unquoted(parts.group(2)))
                : new TableName("", written);
    }

    private static String unquoted(String part) {
        return part.startsWith("\"") ? part.substring(1, part.length() - 1).replace("\"\"", "\"") : part;
    }

    /** As a route would name it, and {@link #parse} reads it. */
    public String written() {
        return (schema.isEmpty() ? "" : quoted(schema) + ".") + quoted(name);
    }

    private static String quoted(String part) {
        return part.contains(".") || part.contains("\"") ? '"' + part.replace("\"", "\"\"") + '"' : part;
    }

    @Override
    public String toString() {
        return schema.isEmpty() ? name : schema + "." + name;
    }
}
