package dev.samovar.data;

import org.jspecify.annotations.Nullable;

/** Finds how numbers and dates are written within the plain text that they were read from. */
final class SameSpelling {
    private SameSpelling() {}

    /** What {@link Column#asText} gives for the values, or null unless each is written as it was read, but for final zeros. */
    static @Nullable TextColumn of(TextColumn text, Type type) {
        if (type != Type.INTEGER && type != Type.DOUBLE && type != Type.DATE) {
            return null;
        }
        byte[] bytes = text.bytes();
        long[] spans = new long[text.size()];
        for (int row = 0; row < spans.length; row++) {
            long span = text.spanAt(row);
            if (!TextColumn.isNullSpan(span)) {
                int start = TextColumn.startOf(span);
                int length = TextColumn.lengthOf(span);
                int kept = type == Type.DATE ? ofDate(bytes, start, length) : ofNumber(bytes, start, length);
                if (kept == 0) {
                    return null;
                }
                spans[row] = TextColumn.span(start, kept, type);
            }
        }
        return new TextColumn(Type.CELL, bytes, spans);
    }

    private static int ofDate(byte[] bytes, int start, int length) {
        return length == IsoDates.DATE_LENGTH && bytes[start + 4] == '-' && bytes[start + 7] == '-' ? length : 0;
    }

    /** A double keeps only so many digits. */
    private static int ofNumber(byte[] bytes, int start, int length) {
        int first = bytes[start] == '-' ? start + 1 : start;
        int end = start + length;
        int point = Bytes.indexOf(bytes, first, end, '.');
        boolean padded = bytes[first] == '0' && first + 1 < end && point != first + 1;
        if (length > Numerals.INFERRED_DIGITS || first == end || bytes[first] < '0' || padded) {
            return 0;
        }
        while (point >= 0 && end > point && (bytes[end - 1] == '0' || end - 1 == point)) {
            end--;
        }
        return first > start && end == first + 1 && bytes[first] == '0' ? 0 : end - start;
    }
}
