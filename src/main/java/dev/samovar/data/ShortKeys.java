package dev.samovar.data;

import org.jspecify.annotations.Nullable;

/** An index of short values, as most codes and categories are: a hash table whose keys lie within its slots. */
final class ShortKeys implements KeyIndex {
    private static final int MOST_KEYS = 1 << 20;
    private static final int CHUNK = 256;
    private static final int DECIMAL_MARK = Type.DECIMAL.ordinal();
    private static final int LONGEST = 12;
    private static final int NUMBER_SHIFT = 40;
    private static final long TAIL_BITS = (1L << NUMBER_SHIFT) - 1;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    /** Two words for each: a key as {@link Keys} spells it, and above its last byte its number plus one. */
    private final long[] slots;

    private final int shift;

    private ShortKeys(int keys) {
        // A small table can afford to be sparse, which saves second probes.
        int count = Integer.highestOneBit(Math.max(1, keys) * (keys < 1 << 10 ? 32 : 4));
        slots = new long[2 * count];
        shift = Long.numberOfLeadingZeros(count) + 1;
    }

    /** Null if the keys are too many or any is too long. */
    static @Nullable ShortKeys of(KeyTable table) {
        if (table.size() > MOST_KEYS) {
            return null;
        }
        ShortKeys copy = new ShortKeys(table.size());
        return table.all(copy::add) ? copy : null;
    }

    private boolean add(int number, byte[] bytes, int start, int length) {
        if ((bytes[start] & 0xFF) > LONGEST + 1) {
            return false;
        }
        long head = Bytes.word(bytes, start);
        long tail = length > Long.BYTES ? Bytes.word(bytes, start + Long.BYTES) : 0;
        int at = locate(head, tail);
        slots[at] = head;
        slots[at + 1] = (number + 1L) << NUMBER_SHIFT | tail;
        return true;
    }

    @Override
    public int @Nullable [] find(Column column) {
        TextColumn text = column.asText();
        int[] numbers = new int[text.size()];
        long[] words = new long[2 * CHUNK];
        for (int from = 0; from < numbers.length; from += CHUNK) {
            int to = Math.min(from + CHUNK, numbers.length);
            if (!spell(text, from, to, words, numbers)) {
                return null;
            }
            findAtHome(from, to, words, numbers);
            findElsewhere(from, to, words, numbers);
        }
        return numbers;
    }

    /** Notes the two words and the home slot of each key. */
    private boolean spell(TextColumn text, int from, int to, long[] words, int[] homes) {
        byte[] bytes = text.bytes();
        for (int row = from; row < to; row++) {
            long span = text.spanAt(row);
            if (span >>> TextColumn.MARK_SHIFT == DECIMAL_MARK) {
                return false;
            }
            long head = headOf(bytes, span);
            long tail = TextColumn.lengthOf(span) < Long.BYTES ? 0 : tailOf(bytes, span);
            words[2 * (row - from)] = head;
            words[2 * (row - from) + 1] = tail;
            homes[row] = homeOf(head, tail);
        }
        return true;
    }

    /** Does little and takes no branch, so that the cache misses of many rows overlap. */
    private void findAtHome(int from, int to, long[] words, int[] numbers) {
        for (int row = from; row < to; row++) {
            int at = numbers[row];
            long rest = slots[at + 1];
            long difference =
                    (slots[at] ^ words[2 * (row - from)]) | ((rest & TAIL_BITS) ^ words[2 * (row - from) + 1]);
            numbers[row] = ((int) (rest >>> NUMBER_SHIFT) - 1) | (int) ((difference | -difference) >> 63);
        }
    }

    private void findElsewhere(int from, int to, long[] words, int[] numbers) {
        for (int row = from; row < to; row++) {
            if (numbers[row] == KeyTable.ABSENT) {
                int at = locate(words[2 * (row - from)], words[2 * (row - from) + 1]);
                numbers[row] = (int) (slots[at + 1] >>> NUMBER_SHIFT) - 1;
            }
        }
    }

    /** A value that is too long gets a length that no key here has. */
    private static long headOf(byte[] bytes, long span) {
        int length = Math.min(TextColumn.lengthOf(span), LONGEST + 1);
        long text = Bytes.word(bytes, TextColumn.startOf(span)) & Bytes.firstBytes(Math.min(length, 7));
        return text << 8 | (length + (-(span >>> 32) >>> 63));
    }

    private static long tailOf(byte[] bytes, long span) {
        int length = Math.min(TextColumn.lengthOf(span), LONGEST) - 7;
        return Bytes.word(bytes, TextColumn.startOf(span) + 7) & Bytes.firstBytes(length);
    }

    private int homeOf(long head, long tail) {
        long mixed = head * MIX + tail;
        return (int) (((mixed ^ mixed >>> 32) * MIX) >>> shift) << 1;
    }

    /** The slot that holds the key, or the empty one where it belongs. */
    private int locate(long head, long tail) {
        int at = homeOf(head, tail);
        while (slots[at + 1] != 0 && (slots[at] != head || (slots[at + 1] & TAIL_BITS) != tail)) {
            at = (at + 2) & (slots.length - 1);
        }
        return at;
    }
}
