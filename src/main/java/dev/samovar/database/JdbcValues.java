package dev.samovar.database;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.DoubleColumn;
import dev.samovar.data.LongColumn;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** Moves single values between columns and plain JDBC. Times go as {@code java.time}, which knows no machine's zone. */
final class JdbcValues {
    private JdbcValues() {}

    /** Adds one value to a builder of the type, or throws {@link Unreadable} and adds nothing. */
    static void read(ResultSet row, int column, SqlType type, ColumnBuilder into) throws SQLException {
        switch (type.type()) {
            case CELL, TEXT -> into.add(row.getString(column));
            case BINARY -> into.add(row.getBytes(column));
            case INTEGER -> addLong(row.getLong(column), row, into);
            case BOOLEAN -> addLong(row.getBoolean(column) ? 1 : 0, row, into);
            case DECIMAL -> into.add(row.getBigDecimal(column));
            case DOUBLE -> {
                double value = type.size() == 4 ? widened(row.getFloat(column)) : row.getDouble(column);
                addLong(Double.doubleToLongBits(value), row, into);
            }
            case DATE -> into.add(row.getObject(column, LocalDate.class));
            case TIME -> into.add(row.getObject(column, LocalTime.class));
            case TIMESTAMP -> into.add(row.getObject(column, LocalDateTime.class));
            case INSTANT -> {
                OffsetDateTime moment = row.getObject(column, OffsetDateTime.class);
                into.add(moment == null ? null : moment.toInstant());
            }
        }
    }

    private static void addLong(long value, ResultSet row, ColumnBuilder into) throws SQLException {
        if (row.wasNull()) {
            into.addNull();
        } else {
            ((PrimitiveBuilder) into).addLong(value);
        }
    }

    /** The double that is spelt like the float: 0.1, and not 0.10000000149. */
    static double widened(float value) {
        return Double.parseDouble(NumberOutput.toString(value, true));
    }

    static void bind(PreparedStatement statement, int index, Column column, int row) throws SQLException {
        if (column.isNull(row)) {
            statement.setNull(index, jdbcType(column.type()));
            return;
        }
        switch (column.type()) {
            case CELL, TEXT -> statement.setString(index, ((TextColumn) column).string(row));
            case INTEGER -> statement.setLong(index, ((LongColumn) column).value(row));
            case DECIMAL -> statement.setBigDecimal(index, ((DecimalColumn) column).value(row));
            case DOUBLE -> statement.setDouble(index, ((DoubleColumn) column).value(row));
            case BOOLEAN -> statement.setBoolean(index, ((LongColumn) column).value(row) != 0);
            case BINARY -> statement.setBytes(index, (byte[]) column.get(row));
            case DATE, TIME, TIMESTAMP, INSTANT -> {
                Object value = column.get(row);
                statement.setObject(index, value instanceof Instant instant ? instant.atOffset(ZoneOffset.UTC) : value);
            }
        }
    }

    static int jdbcType(Type type) {
        return switch (type) {
            case CELL, TEXT -> Types.VARCHAR;
            case INTEGER -> Types.BIGINT;
            case DECIMAL -> Types.DECIMAL;
            case DOUBLE -> Types.DOUBLE;
            case BOOLEAN -> Types.BIT;
            case DATE -> Types.DATE;
            case TIME -> Types.TIME;
            case TIMESTAMP -> Types.TIMESTAMP;
            case INSTANT -> Types.TIMESTAMP_WITH_TIMEZONE;
            case BINARY -> Types.VARBINARY;
        };
    }
}
