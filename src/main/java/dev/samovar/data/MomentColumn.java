package dev.samovar.data;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/** Timestamps (counted on the wall clock) or instants (counted in UTC): seconds since 1970, and nanoseconds. */
public final class MomentColumn extends PrimitiveColumn {
    private final long[] seconds;
    private final int[] nanos;

    public MomentColumn(Type type, long[] seconds, int[] nanos, boolean @Nullable [] nulls) {
        super(type, seconds.length, nulls);
        this.seconds = seconds;
        this.nanos = nanos;
    }

    public long seconds(int row) {
        return seconds[row];
    }

    public int nanos(int row) {
        return nanos[row];
    }

    @Override
    public @Nullable Object get(int row) {
        if (isNull(row)) {
            return null;
        }
        return type() == Type.INSTANT
                ? Instant.ofEpochSecond(seconds[row], nanos[row])
                : LocalDateTime.ofEpochSecond(seconds[row], nanos[row], ZoneOffset.UTC);
    }

    @Override
    public void write(int row, ByteBuilder out) {
        IsoDates.writeDate(Math.floorDiv(seconds[row], IsoDates.SECONDS_PER_DAY), out);
        IsoDates.writeTime(Math.floorMod(seconds[row], IsoDates.SECONDS_PER_DAY), nanos[row], out.add(' '));
        if (type() == Type.INSTANT) {
            out.add('Z');
        }
    }

    @Override
    public MomentColumn take(int[] rows) {
        int[] takenNanos = new int[rows.length];
        for (int i = 0; i < rows.length; i++) {
            takenNanos[i] = rows[i] < 0 ? 0 : nanos[rows[i]];
        }
        return new MomentColumn(type(), takeLongs(seconds, rows), takenNanos, takeNulls(rows));
    }

    @Override
    void pack(int row, ByteBuilder out) {
        out.addWord(seconds[row]).addWord(nanos[row]);
    }
}
