package dev.samovar.format.parquet;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import java.util.Arrays;

/** Parquet's coding of small numbers, such as levels and dictionary entries: runs of one value, or of packed bits. */
final class Runs {
    private Runs() {}

    static int bitsFor(int largest) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
    }

    /** Fills the first {@code count} values, which are 0 beforehand. */
    static void decode(byte[] bytes, int start, int bits, int[] values, int count) {
        long mask = (1L << bits) - 1;
        int at = start;
        for (int done = 0; done < count && bits > 0; ) {
            long header = 0;
            for (int shift = 0; shift == 0 || bytes[at - 1] < 0; shift += 7) {
                header |= (bytes[at++] & 0x7FL) << shift;
            }
            boolean packed = (header & 1) == 1;
            int length = Math.toIntExact(header >>> 1);
            int end = (int) Math.min(count, done + (packed ? 8L * length : length));
            if (packed) {
                for (long bit = 0; done < end; bit += bits) {
                    values[done++] = (int) (Bytes.word(bytes, at + (int) (bit >>> 3)) >>> (bit & 7) & mask);
                }
                at += length * bits;
            } else {
                Arrays.fill(values, done, end, (int) (Bytes.word(bytes, at) & mask));
                done = end;
                at += (bits + 7) / 8;
            }
        }
    }

    /** As one run; whatever repeats within it is left to the codec. */
    static void encode(int[] values, int bits, ByteBuilder out) {
        int differences = 0;
        for (int value : values) {
            differences |= value ^ values[0];
        }
        if (values.length > 0 && differences == 0) {
            addVarint(values.length << 1, out);
            out.addWord(values[0]).setSize(out.size() - 8 + (bits + 7) / 8);
        } else if (values.length > 0) {
            addVarint(2 * ((values.length + 7) / 8) + 1, out);
            pack(values, bits, out);
        }
    }

    /** Lowest bits first, and filled up to a multiple of eight values. */
    static void pack(int[] values, int bits, ByteBuilder out) {
        int length = (values.length + 7) / 8 * bits;
        byte[] bytes = out.reserve(length);
        int at = out.size();
        Arrays.fill(bytes, at, at + length, (byte) 0);
        long pending = 0;
        int pendingBits = 0;
        for (int value : values) {
            pending |= (long) value << pendingBits;
            pendingBits += bits;
            Bytes.setWord(bytes, at, pending);
            at += pendingBits >>> 3;
            pending >>>= pendingBits & ~7;
            pendingBits &= 7;
        }
        out.setSize(out.size() + length);
    }

    private static void addVarint(int value, ByteBuilder out) {
        int rest = value;
        for (; rest > 0x7F; rest >>>= 7) {
            out.add(rest | 0x80);
        }
        out.add(rest);
    }
}
