package dev.samovar.format.parquet;

import static org.apache.parquet.format.Type.BOOLEAN;
import static org.apache.parquet.format.Type.BYTE_ARRAY;
import static org.apache.parquet.format.Type.DOUBLE;
import static org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
import static org.apache.parquet.format.Type.INT32;
import static org.apache.parquet.format.Type.INT64;

import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.Conversion;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.Field;
import dev.samovar.data.Inference;
import dev.samovar.data.IsoDates;
import dev.samovar.data.LongColumn;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.Numerals;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;

/** What the values of a column need, and so the Parquet type that loses none of them. */
final class Shape {
    static final int LONG_DECIMAL_BYTES = 16;

    private static final int MOST_DIGITS = 38;

    private final Field field;
    private final Set<Type> types = EnumSet.noneOf(Type.class);
    private int wholeDigits;
    private int scale;
    private boolean needsNanos;
    private long furthestSecond;

    Shape(Field field, Column values) {
        this.field = field;
        if (field.type() == Type.CELL) {
            measureCells(Inference.settle(values, field.notation(), true));
        } else {
            types.add(field.type());
            measure(values);
        }
    }

    private void measureCells(TextColumn cells) {
        int marks = 0;
        for (int row = 0; row < cells.size(); row++) {
            Type type = cells.typeAt(row);
            marks |= 1 << type.ordinal();
            if (type == Type.INTEGER || type == Type.DECIMAL) {
                measureNumber(cells.bytes(), cells.start(row), cells.start(row) + cells.length(row));
            }
        }
        for (Type type : Type.values()) {
            if (type != Type.CELL && (marks >>> type.ordinal() & 1) == 1) {
                types.add(type);
            }
        }
        if (type() == Type.TIME || type() == Type.TIMESTAMP || type() == Type.INSTANT) {
            measure(converted(cells, ZoneOffset.UTC));
        }
    }

    private void measureNumber(byte[] bytes, int start, int end) {
        int point = Bytes.indexOf(bytes, start, end, '.');
        wholeDigits = Math.max(wholeDigits, (point < 0 ? end : point) - start - (bytes[start] == '-' ? 1 : 0));
        scale = Math.max(scale, point < 0 ? 0 : end - point - 1);
    }

    private void measure(Column values) {
        if (values.type() == Type.DECIMAL) {
            measureCells(values.asText());
        } else if (values instanceof MomentColumn moments) {
            for (int row = 0; row < moments.size(); row++) {
                if (!moments.isNull(row)) {
                    needsNanos |= moments.nanos(row) % 1000 != 0;
                    furthestSecond = Math.max(furthestSecond, Math.abs(moments.seconds(row)));
                }
            }
        } else if (values.type() == Type.TIME) {
            for (int row = 0; row < values.size(); row++) {
                needsNanos |= !values.isNull(row) && ((LongColumn) values).value(row) % 1000 != 0;
            }
        }
    }

    void widen(Shape other) {
        types.addAll(other.types);
        wholeDigits = Math.max(wholeDigits, other.wholeDigits);
        scale = Math.max(scale, other.scale);
        needsNanos |= other.needsNanos;
        furthestSecond = Math.max(furthestSecond, other.furthestSecond);
    }

    private Type type() {
        if (types.isEmpty() || wholeDigits + scale > MOST_DIGITS || furthestSecond >= Long.MAX_VALUE / perSecond()) {
            return Type.TEXT;
        }
        if (types.size() == 1) {
            return types.iterator().next();
        }
        if (types.equals(EnumSet.of(Type.INTEGER, Type.DECIMAL))) {
            return Type.DECIMAL;
        }
        if (types.stream().allMatch(Type::isNumber) && wholeDigits + scale <= Numerals.INFERRED_DIGITS) {
            return Type.DOUBLE;
        }
        return types.equals(EnumSet.of(Type.DATE, Type.TIMESTAMP)) && !needsNanos ? Type.TIMESTAMP : Type.TEXT;
    }

    int scale() {
        return scale;
    }

    boolean isLongDecimal() {
        return wholeDigits + scale > DecimalColumn.SMALL_DIGITS;
    }

    /** The ticks of a time or a moment. */
    long perSecond() {
        return needsNanos ? IsoDates.NANOS_PER_SECOND : 1_000_000;
    }

    /** Some of the values that were measured, in the column's type. As text, cells are what was written. */
    Column fitted(Column values, ZoneId zone) {
        if (type() == Type.TEXT) {
            return values.asText();
        }
        return values.type() == Type.CELL ? converted(Inference.settle(values, field.notation(), true), zone) : values;
    }

    private Column converted(TextColumn settled, ZoneId zone) {
        RowErrors.Handler impossible = (row, column, reason) -> {
            throw new IllegalStateException("a cell is not of the type that it is marked with: " + reason);
        };
        return new Conversion(field, type(), zone).apply(settled, RowErrors.of(impossible, impossible));
    }

    SchemaElement element() {
        SchemaElement element = new SchemaElement(field.name()).setRepetition_type(FieldRepetitionType.OPTIONAL);
        TimeUnit unit = needsNanos ? TimeUnit.NANOS(new NanoSeconds()) : TimeUnit.MICROS(new MicroSeconds());
        return switch (type()) {
            case CELL, TEXT ->
                element.setType(BYTE_ARRAY)
                        .setConverted_type(ConvertedType.UTF8)
                        .setLogicalType(LogicalType.STRING(new StringType()));
            case BINARY -> element.setType(BYTE_ARRAY);
            case BOOLEAN -> element.setType(BOOLEAN);
            case INTEGER -> element.setType(INT64);
            case DOUBLE -> element.setType(DOUBLE);
            case DECIMAL -> decimal(element);
            case DATE ->
                element.setType(INT32)
                        .setConverted_type(ConvertedType.DATE)
                        .setLogicalType(LogicalType.DATE(new DateType()));
            case TIME -> element.setType(INT64).setLogicalType(LogicalType.TIME(new TimeType(false, unit)));
            case TIMESTAMP, INSTANT ->
                element.setType(INT64)
                        .setLogicalType(LogicalType.TIMESTAMP(new TimestampType(type() == Type.INSTANT, unit)));
        };
    }

    /** Only two precisions are used, so that the files of different runs mostly have one schema. */
    private SchemaElement decimal(SchemaElement element) {
        int precision = isLongDecimal() ? MOST_DIGITS : DecimalColumn.SMALL_DIGITS;
        element.setConverted_type(ConvertedType.DECIMAL)
                .setLogicalType(LogicalType.DECIMAL(new DecimalType(scale, precision)))
                .setScale(scale)
                .setPrecision(precision);
        return isLongDecimal()
                ? element.setType(FIXED_LEN_BYTE_ARRAY).setType_length(LONG_DECIMAL_BYTES)
                : element.setType(INT64);
    }
}
