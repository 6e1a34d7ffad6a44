package dev.samovar.format.sql;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.database.Dialect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** How a script spells values for one database. Names and types are its {@link Dialect}'s. */
public enum Syntax {
    STANDARD(""),
    SQLITE("\0\r"),
    POSTGRESQL("\\\r"),
    MYSQL("\\\0\r\u001A"),
    MARIADB("\\\0\r\u001A"),
    SQLSERVER("\0\r\n$"),
    ORACLE("\0\r\n&");

    /** Oracle takes 4,000 bytes in a literal, and its client not much more in a line. */
    private static final int LONGEST_PIECE = 600;

    /** The characters that the database or its client would not take literally between quotes. */
    private final String special;

    Syntax(String special) {
        this.special = special;
    }

    Dialect database() {
        return Dialect.named(name().toLowerCase(Locale.ROOT));
    }

    String preamble() {
        return switch (this) {
            case POSTGRESQL -> "set client_encoding = 'UTF8';\n";
            case MYSQL, MARIADB -> "set names utf8mb4;\nset time_zone = '+00:00';\n";
            case SQLSERVER -> "set xact_abort on;\n";
            case STANDARD, SQLITE, ORACLE -> "";
        };
    }

    String begin() {
        return this == ORACLE ? "" : this == SQLSERVER ? "begin transaction;\n" : "begin;\n";
    }

    int rowsPerStatement() {
        return this == ORACLE ? 1 : 500;
    }

    /** Values of one type, given as Samovar writes them. */
    TextColumn literals(TextColumn values, Type type, String column, RowErrors errors) {
        TextBuilder literals = new TextBuilder(Type.CELL, values.size());
        // Dates are spelt like plain text but for what stands before them.
        boolean dated = type == Type.DATE || type == Type.TIME || type == Type.TIMESTAMP;
        String empty = dated ? literal("", type) : this == SQLSERVER ? "N''" : "''";
        byte[] opening = empty.substring(0, empty.length() - 1).getBytes(StandardCharsets.UTF_8);
        for (int row = 0; row < values.size(); row++) {
            if (values.isNull(row)) {
                literals.bytes().add("null");
            } else if (type == Type.INTEGER || type == Type.DECIMAL) {
                values.write(row, literals.bytes());
            } else if (dated || (type.isText() && isPlain(values, row))) {
                values.write(row, literals.bytes().add(opening));
                literals.bytes().add('\'');
            } else if (type == Type.DOUBLE
                    && !Double.isFinite(Double.parseDouble(values.string(row)))
                    && this != POSTGRESQL) {
                errors.fail(row, column, "SQL has no number " + values.string(row));
            } else {
                literals.bytes().add(literal(values.string(row), type));
            }
            literals.endValue(Type.CELL);
        }
        return literals.build();
    }

    private static boolean isPlain(TextColumn values, int row) {
        byte[] bytes = values.bytes();
        for (int at = values.start(row), end = at + values.length(row); at < end; at++) {
            if ((bytes[at] >= 0 && bytes[at] < ' ') || (bytes[at] >= '$' && bytes[at] <= '\'') || bytes[at] == '\\') {
                return false;
            }
        }
        return values.length(row) <= LONGEST_PIECE;
    }

    private String literal(String value, Type type) {
        boolean named = this == ORACLE || this == STANDARD;
        return switch (type) {
            case CELL, TEXT -> text(value);
            case INTEGER, DECIMAL, DOUBLE ->
                this == POSTGRESQL ? quoted(value) : NumberOutput.toString(Double.parseDouble(value), true);
            case BOOLEAN -> this == POSTGRESQL || this == STANDARD ? value : value.equals("true") ? "1" : "0";
            case DATE -> (named ? "date " : "") + quoted(value);
            case TIME -> (this == STANDARD ? "time " : "") + quoted(value);
            case TIMESTAMP -> (named ? "timestamp " : "") + quoted(value);
            case INSTANT -> instant(value);
            case BINARY -> binary(value);
        };
    }

    private String instant(String value) {
        return switch (this) {
            case SQLITE, POSTGRESQL, SQLSERVER -> quoted(value);
            case MYSQL, MARIADB -> quoted(value.replace("Z", ""));
            case ORACLE -> "timestamp " + quoted(value.replace("Z", " +00:00"));
            case STANDARD -> "timestamp with time zone " + quoted(value.replace("Z", "+00:00"));
        };
    }

    private String binary(String hex) {
        return switch (this) {
            case POSTGRESQL -> "decode('" + hex + "', 'hex')";
            case SQLSERVER -> "0x" + hex;
            case ORACLE -> "hextoraw('" + hex + "')";
            case STANDARD, SQLITE, MYSQL, MARIADB -> "x'" + hex + "'";
        };
    }

    /** Each form means the same whatever the server's settings for backslashes are. */
    private String text(String value) {
        if (this == SQLSERVER || this == ORACLE) {
            return pieces(value);
        }
        if (value.chars().noneMatch(character -> special.indexOf(character) >= 0)) {
            return quoted(value);
        }
        if (this == POSTGRESQL) {
            return "E" + quoted(value.replace("\\", "\\\\").replace("\r", "\\r"));
        }
        String bytes = binary(HexFormat.of().formatHex(value.getBytes(StandardCharsets.UTF_8)));
        return this == SQLITE ? "cast(" + bytes + " as text)" : "_utf8mb4 " + bytes;
    }

    /** The clients of these two find commands and variables even between quotes. */
    private String pieces(String value) {
        List<String> pieces = new ArrayList<>();
        for (int start = 0, end = 0; start < value.length(); start = end) {
            while (end < value.length() && end - start < LONGEST_PIECE && special.indexOf(value.charAt(end)) < 0) {
                end += Character.charCount(value.codePointAt(end));
            }
            pieces.add(
                    end > start
                            ? (this == SQLSERVER ? "N" : "") + quoted(value.substring(start, end))
                            : (this == SQLSERVER ? "nchar(" : "chr(") + (int) value.charAt(end++) + ")");
        }
        if (value.length() > LONGEST_PIECE) {
            pieces.set(
                    0,
                    this == SQLSERVER
                            ? "cast(" + pieces.get(0) + " as nvarchar(max))"
                            : "to_clob(" + pieces.get(0) + ")");
        }
        return String.join(this == SQLSERVER ? " +\n  " : " ||\n  ", pieces);
    }

    private static String quoted(String value) {
        return "'" + value.replace("'", "''") + "'";
    }
}
