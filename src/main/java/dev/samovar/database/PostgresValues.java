package dev.samovar.database;

import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.Type;
import java.sql.ResultSet;
import java.sql.SQLException;

/** Reads PostgreSQL's values from their text, where the driver's objects would hide that Samovar has no such value. */
final class PostgresValues {
    private PostgresValues() {}

    static void read(ResultSet row, int column, SqlType type, ColumnBuilder into) throws SQLException {
        boolean exotic = type.type() == Type.DECIMAL
                || type.type() == Type.TIME
                || type.type().hasDate();
        String text = exotic ? row.getString(column) : null;
        if (text != null && (text.endsWith("nfinity") || text.equals("NaN") || text.startsWith("24:"))) {
            throw new Unreadable(text);
        }
        JdbcValues.read(row, column, type, into);
    }
}
