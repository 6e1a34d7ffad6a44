package dev.samovar.expression;

import dev.samovar.data.Batch;
import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Column;
import dev.samovar.data.ColumnBuilder;
import dev.samovar.data.PrimitiveBuilder;
import dev.samovar.data.RowErrors;
import dev.samovar.data.TextBuilder;
import dev.samovar.data.Type;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Random doubles or UUIDs. Each follows from a seed, the row's origin and the count of rows before it, so work that is
 * done again draws the same values. The origin alone would not do: the rows that one line explodes into share it.
 */
final class Draw extends Expression {
    private static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;
    private static final byte[] HEX_DIGITS = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);
    private static final int UUID_LENGTH = 36;

    private final long seed;
    private final AtomicLong drawn = new AtomicLong();

    Draw(Type type, long seed) {
        super(type, List.of());
        this.seed = mix(seed);
    }

    @Override
    public Column evaluate(Batch batch, RowErrors errors) {
        long before = drawn.getAndAdd(batch.size());
        ColumnBuilder out = ColumnBuilder.of(type(), batch.size());
        for (int row = 0; row < batch.size(); row++) {
            long counted = mix(seed + (before + row + 1) * GOLDEN_GAMMA);
            long placed = mix(mix(~seed + batch.origins().placeAt(row) * GOLDEN_GAMMA) ^ counted);
            if (out instanceof TextBuilder text) {
                addUuid(placed, mix(counted + placed), text);
            } else {
                ((PrimitiveBuilder) out).addDouble((placed >>> 11) * 0x1.0p-53);
            }
        }
        return out.build();
    }

    /** The finaliser of SplitMix64, which gives no two numbers the same result. */
    private static long mix(long value) {
        long first = (value ^ (value >>> 30)) * 0xBF58476D1CE4E5B9L;
        long second = (first ^ (first >>> 27)) * 0x94D049BB133111EBL;
        return second ^ (second >>> 31);
    }

    private static void addUuid(long high, long low, TextBuilder text) {
        long versioned = (high & ~0xF000L) | 0x4000;
        long variant = (low >>> 2) | Long.MIN_VALUE;
        ByteBuilder out = text.bytes();
        byte[] bytes = out.reserve(UUID_LENGTH);
        int at = out.size();
        for (int digit = 0; digit < 32; digit++) {
            if (digit >= 8 && digit <= 20 && digit % 4 == 0) {
                bytes[at++] = '-';
            }
            bytes[at++] = hexDigit((int) ((digit < 16 ? versioned : variant) >>> (60 - 4 * (digit % 16))));
        }
        out.setSize(at);
        text.endValue(Type.TEXT);
    }

    /** The digit for the lowest four bits. */
    static byte hexDigit(int bits) {
        return HEX_DIGITS[bits & 0xF];
    }

    @Override
    public boolean isRandom() {
        return true;
    }

    @Override
    boolean isConstant() {
        return false;
    }
}
