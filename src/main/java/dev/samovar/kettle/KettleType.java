package dev.samovar.kettle;

import java.util.Locale;

/** The type of a field in Kettle. */
public enum KettleType {
    /** Known only in a run, as the types of a query's columns are. */
    UNKNOWN(""),
    STRING("text"),
    INTEGER("integer"),
    NUMBER("double"),
    BIG_NUMBER("decimal"),
    BOOLEAN("boolean"),
    DATE("timestamp"),
    TIMESTAMP("timestamp"),
    BINARY("binary");

    private final String counterpart;

    KettleType(String counterpart) {
        this.counterpart = counterpart;
    }

    /** The type of this name or number; {@code None} is {@link #UNKNOWN}. */
    public static KettleType named(String name) {
        return switch (name.strip().toLowerCase(Locale.ROOT)) {
            case "", "-", "none", "0", "-1" -> UNKNOWN;
            case "number", "1" -> NUMBER;
            case "string", "2", "json", "internet address", "uuid" -> STRING;
            case "date", "3" -> DATE;
            case "boolean", "4" -> BOOLEAN;
            case "integer", "5" -> INTEGER;
            case "bignumber", "6" -> BIG_NUMBER;
            case "binary", "8" -> BINARY;
            case "timestamp", "9" -> TIMESTAMP;
            default -> throw Refusal.of("this type of field", name);
        };
    }

    /** Samovar's name for it. */
    public String counterpart() {
        return counterpart;
    }

    public KettleType orElse(KettleType other) {
        return this == UNKNOWN ? other : this;
    }

    public boolean isNumber() {
        return this == INTEGER || this == NUMBER || this == BIG_NUMBER;
    }

    public boolean isDate() {
        return this == DATE || this == TIMESTAMP;
    }

    public boolean mayBeText() {
        return this == STRING || this == UNKNOWN;
    }
}
