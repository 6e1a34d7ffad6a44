package dev.samovar.format.csv;

import dev.samovar.data.Bytes;
import dev.samovar.data.Lanes;

/** Finds every byte of a block that might end a cell: delimiters, quotes and control characters. */
final class Marks {
    private static final ThreadLocal<int[][]> OF_THREAD = ThreadLocal.withInitial(() -> new int[][] {new int[0]});

    private final int[] positions;
    private int count;

    /** The last few bytes get no marks, and nor does what lies past the size of a few usual blocks. */
    Marks(byte[] bytes, int blockLength, Dialect dialect) {
        int length = dialect.delimiter().length == 1 ? Math.min(blockLength, 4 * BlockReader.BLOCK_BYTES) & -64 : 0;
        int[][] scratch = OF_THREAD.get();
        if (scratch[0].length < length + 8) {
            scratch[0] = new int[length + 8];
        }
        positions = scratch[0];
        Lanes lanes = Lanes.ofThread();
        for (int at = 0; at < length; at += Lanes.PIECE) {
            int words = Lanes.wordsOf(at, length);
            long[] piece = lanes.load(0, bytes, at, words, 0, length);
            flag(piece, words, Bytes.repeated(dialect.delimiter()[0]), Bytes.repeated(dialect.quote()));
            list(piece, words, at);
        }
    }

    /** Ascending. The array is the thread's, and is good until it marks another block. */
    int[] positions() {
        return positions;
    }

    int count() {
        return count;
    }

    /** Replaces each word by a bit for each of its bytes. */
    private static void flag(long[] words, int length, long delimiters, long quotes) {
        for (int i = 0; i < length; i++) {
            long word = words[i];
            long flags = (Bytes.equalBytes(word, delimiters)
                            | Bytes.equalBytes(word, quotes)
                            | Bytes.bytesBelow(word, '\r' + 1))
                    >>> 7;
            flags |= flags >>> 7;
            flags |= flags >>> 14;
            words[i] = (flags | flags >>> 28) & 0xFF;
        }
    }

    private void list(long[] flags, int length, int offset) {
        for (int i = 0; i < length; i += 8) {
            list(
                    flags[i]
                            | flags[i + 1] << 8
                            | flags[i + 2] << 16
                            | flags[i + 3] << 24
                            | flags[i + 4] << 32
                            | flags[i + 5] << 40
                            | flags[i + 6] << 48
                            | flags[i + 7] << 56,
                    offset + 8 * i);
        }
    }

    /** Writes eight at a time, whether or not there are so many, since a branch on their number would be mispredicted. */
    private void list(long found, int offset) {
        int at = count;
        int end = at + Long.bitCount(found);
        long rest = found;
        do {
            for (int i = 0; i < 8; i++) {
                positions[at + i] = offset + Long.numberOfTrailingZeros(rest);
                rest &= rest - 1;
            }
            at += 8;
        } while (at < end);
        count = end;
    }
}
