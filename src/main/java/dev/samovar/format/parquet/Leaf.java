package dev.samovar.format.parquet;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.samovar.data.BadValue;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import dev.samovar.data.Column;
import dev.samovar.data.DecimalColumn;
import dev.samovar.data.Field;
import dev.samovar.data.IsoDates;
import dev.samovar.data.LongColumn;
import dev.samovar.data.MomentColumn;
import dev.samovar.data.Numerals;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.format.Utf8;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.time.LocalTime;
import java.util.Arrays;
import java.util.UUID;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;

/**
 * A column of a file, and what its stored values mean. Older writers give only a converted type, and newer ones a
 * logical type too.
 *
 * @param index its place among all columns of the file
 * @param presentLevel the definition level of a value that is not null
 */
record Leaf(String name, int index, int presentLevel, SchemaElement element) {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final int CHECKED_BYTES = 8 << 10;
    private static final int LARGEST_SCALE = 1000;

    static boolean isReadable(SchemaElement element) {
        return element.getConverted_type() != ConvertedType.INTERVAL
                && element.getScale() >= 0
                && element.getScale() <= LARGEST_SCALE;
    }

    org.apache.parquet.format.Type stored() {
        return element.getType();
    }

    /** The bytes of one plain value, where all have as many. */
    int width() {
        return switch (stored()) {
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case BOOLEAN, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> element.getType_length();
        };
    }

    Field field() {
        return new Field(name, type());
    }

    private LogicalType logical() {
        return element.isSetLogicalType() ? element.getLogicalType() : new LogicalType();
    }

    private boolean is(ConvertedType... types) {
        return Arrays.asList(types).contains(element.getConverted_type());
    }

    private boolean isUnsigned() {
        return is(ConvertedType.UINT_32, ConvertedType.UINT_64)
                || (logical().isSetINTEGER() && !logical().getINTEGER().isIsSigned());
    }

    private Type type() {
        LogicalType logical = logical();
        if (logical.isSetDECIMAL() || is(ConvertedType.DECIMAL) || (isUnsigned() && width() == 8)) {
            return Type.DECIMAL;
        } else if (logical.isSetDATE() || is(ConvertedType.DATE)) {
            return Type.DATE;
        } else if (logical.isSetTIME() || is(ConvertedType.TIME_MILLIS, ConvertedType.TIME_MICROS)) {
            return Type.TIME;
        } else if (logical.isSetTIMESTAMP()) {
            return logical.getTIMESTAMP().isIsAdjustedToUTC() ? Type.INSTANT : Type.TIMESTAMP;
        } else if (is(ConvertedType.TIMESTAMP_MILLIS, ConvertedType.TIMESTAMP_MICROS)) {
            return Type.INSTANT;
        }
        boolean text = logical.isSetSTRING()
                || logical.isSetUUID()
                || is(ConvertedType.UTF8, ConvertedType.ENUM, ConvertedType.JSON);
        return switch (stored()) {
            case BOOLEAN -> Type.BOOLEAN;
            case INT32, INT64 -> Type.INTEGER;
            case FLOAT, DOUBLE -> Type.DOUBLE;
            case INT96 -> Type.TIMESTAMP;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> text ? Type.TEXT : Type.BINARY;
        };
    }

    private long ticksPerSecond() {
        TimeUnit unit = logical().isSetTIME()
                ? logical().getTIME().getUnit()
                : logical().isSetTIMESTAMP() ? logical().getTIMESTAMP().getUnit() : new TimeUnit();
        if (unit.isSetMILLIS() || is(ConvertedType.TIME_MILLIS, ConvertedType.TIMESTAMP_MILLIS)) {
            return 1000;
        }
        return unit.isSetNANOS() ? IsoDates.NANOS_PER_SECOND : 1_000_000;
    }

    /** The values are numbers, the bits of floating-point numbers, or spans of the bytes. They are used up. */
    Column column(long[] values, byte[] bytes) {
        Type type = type();
        if (type == Type.INTEGER && isUnsigned()) {
            Arrays.setAll(values, i -> Integer.toUnsignedLong((int) values[i]));
        } else if (type == Type.TIME) {
            long nanos = IsoDates.NANOS_PER_SECOND / ticksPerSecond();
            Arrays.setAll(values, i -> LocalTime.ofNanoOfDay(values[i] * nanos).toNanoOfDay());
        }
        return switch (type) {
            case DECIMAL -> decimals(values, bytes);
            case DOUBLE -> doubles(values);
            case TIMESTAMP, INSTANT -> moments(type, values, bytes);
            case TEXT, CELL -> logical().isSetUUID() ? uuids(values, bytes) : text(values, bytes);
            case BINARY -> new TextColumn(type, bytes, values);
            case INTEGER, BOOLEAN, DATE, TIME -> new LongColumn(type, values, null);
        };
    }

    private Column decimals(long[] values, byte[] bytes) {
        int scale = element.getScale();
        boolean spans = stored() == org.apache.parquet.format.Type.BYTE_ARRAY
                || stored() == org.apache.parquet.format.Type.FIXED_LEN_BYTE_ARRAY;
        boolean unsigned = isUnsigned();
        long bound = scale <= DecimalColumn.SMALL_DIGITS ? Numerals.powerOfTen(DecimalColumn.SMALL_DIGITS) : 0;
        PrimitiveBuilder decimals = new PrimitiveBuilder(Type.DECIMAL, values.length);
        for (long value : values) {
            long small = spans ? bigEndian(bytes, value) : value;
            if (small < bound && small > (unsigned ? -1 : -bound)) {
                decimals.addDecimal(small, scale);
            } else if (spans) {
                BigInteger unscaled = new BigInteger(bytes, TextColumn.startOf(value), TextColumn.lengthOf(value));
                decimals.addDecimal(new BigDecimal(unscaled, scale));
            } else {
                decimals.addDecimal(
                        unsigned ? new BigDecimal(Long.toUnsignedString(value)) : BigDecimal.valueOf(value, scale));
            }
        }
        return decimals.build();
    }

    /** The two's complement number in a span, or the largest long if it may not fit. */
    private static long bigEndian(byte[] bytes, long span) {
        int start = TextColumn.startOf(span);
        long value = bytes[start];
        for (int at = start + 1; at < start + TextColumn.lengthOf(span); at++) {
            if (value << 8 >> 8 != value) {
                return Long.MAX_VALUE;
            }
            value = value << 8 | (bytes[at] & 0xFF);
        }
        return value;
    }

    /** A float is widened by its digits, so that 0.1 does not become 0.10000000149011612. */
    private Column doubles(long[] values) {
        boolean floats = width() == 4;
        PrimitiveBuilder doubles = new PrimitiveBuilder(Type.DOUBLE, values.length);
        for (long bits : values) {
            doubles.addDouble(
                    floats
                            ? Double.parseDouble(NumberOutput.toString(Float.intBitsToFloat((int) bits), true))
                            : Double.longBitsToDouble(bits));
        }
        return doubles.build();
    }

    private Column moments(Type type, long[] values, byte[] bytes) {
        boolean julian = stored() == org.apache.parquet.format.Type.INT96;
        long perSecond = julian ? IsoDates.NANOS_PER_SECOND : ticksPerSecond();
        long nanosPerTick = IsoDates.NANOS_PER_SECOND / perSecond;
        int[] nanos = new int[values.length];
        for (int i = 0; i < values.length; i++) {
            int start = TextColumn.startOf(values[i]);
            long days = julian ? (int) Bytes.word(bytes, start + 8) - JULIAN_DAY_OF_1970 : 0;
            long ticks = julian ? Bytes.word(bytes, start) : values[i];
            long seconds = Math.floorDiv(ticks, perSecond);
            values[i] = days * IsoDates.SECONDS_PER_DAY + seconds;
            nanos[i] = (int) ((ticks - seconds * perSecond) * nanosPerTick);
        }
        return new MomentColumn(type, values, nanos, null);
    }

    private static Column uuids(long[] spans, byte[] bytes) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        TextBuilder uuids = new TextBuilder(Type.TEXT, spans.length);
        for (long span : spans) {
            int start = TextColumn.startOf(span);
            uuids.add(new UUID(halves.getLong(start), halves.getLong(start + 8)).toString());
        }
        return uuids.build();
    }

    /** The values are checked together, each followed by a space so that none can complete another's character. */
    private Column text(long[] spans, byte[] bytes) {
        ByteBuilder all = new ByteBuilder(0);
        for (int i = 0; i < spans.length; i++) {
            int start = TextColumn.startOf(spans[i]);
            int length = TextColumn.lengthOf(spans[i]);
            spans[i] = TextColumn.span(start, length, Type.TEXT);
            all.addValue(bytes, start, length).add(' ');
            if (all.size() > CHECKED_BYTES || i == spans.length - 1) {
                if (!Utf8.isValid(all.array(), 0, all.size())) {
                    throw new BadValue("column " + Words.quote(name) + " has text that is not UTF-8");
                }
                all.setSize(0);
            }
        }
        return new TextColumn(Type.TEXT, bytes, spans);
    }
}
