package dev.samovar.step;

import dev.samovar.data.Bytes;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import dev.samovar.data.TextColumn;
import dev.samovar.data.Type;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that a route lists, such as the cases of a {@code switch}. Each matches the text as it is written. */
final class WrittenValues {
    /** What {@link #find} gives for a value that is not listed. */
    static final int ABSENT = KeyTable.ABSENT;

    /** Up to this many values, a pass over the rows for each is quicker than hashing. */
    private static final int FEW = 6;

    private final TextColumn listed;
    private final KeyTable table = new KeyTable();
    private final int missing;

    /** Null, or empty text, stands for every missing value. */
    WrittenValues(List<@Nullable String> values, Place place) {
        if (values.contains(null) && values.contains("")) {
            throw new Mistake(place, "null and \"\" both stand for a missing value.", "List only one of them.");
        }
        listed = TextColumn.ofCells(values);
        missing = Math.max(values.indexOf(null), values.indexOf(""));
        if (listed.size() > FEW) {
            table.add(Keys.of(List.of(listed), listed.size()));
        }
    }

    /** For each row, the position of its value in the list, or {@link #ABSENT}. */
    int[] find(TextColumn column) {
        int[] found =
                listed.size() > FEW ? table.find(Keys.of(List.of(column.as(Type.TEXT)), column.size())) : scan(column);
        if (missing != ABSENT) {
            for (int row = 0; row < found.length; row++) {
                if (found[row] == ABSENT && column.isMissing(row)) {
                    found[row] = missing;
                }
            }
        }
        return found;
    }

    private int[] scan(TextColumn column) {
        int[] found = new int[column.size()];
        Arrays.fill(found, ABSENT);
        for (int value = 0; value < listed.size(); value++) {
            if (listed.length(value) <= Long.BYTES) {
                markShort(column, value, found);
            } else {
                markLong(column, value, found);
            }
        }
        return found;
    }

    /** Takes no branch, since which rows match cannot be predicted. */
    private void markShort(TextColumn column, int value, int[] found) {
        int length = listed.length(value);
        long word = Bytes.word(listed.bytes(), listed.start(value));
        long mask = Bytes.firstBytes(length);
        for (int row = 0; row < found.length; row++) {
            long span = column.spanAt(row);
            long difference = ((Bytes.word(column.bytes(), TextColumn.startOf(span)) ^ word) & mask)
                    | (TextColumn.lengthOf(span) ^ length);
            int same = Long.numberOfLeadingZeros(difference) >>> 6;
            found[row] += same * (value - ABSENT);
        }
    }

    private void markLong(TextColumn column, int value, int[] found) {
        int length = listed.length(value);
        for (int row = 0; row < found.length; row++) {
            if (column.length(row) == length
                    && Bytes.equal(column.bytes(), column.start(row), listed.bytes(), listed.start(value), length)) {
                found[row] = value;
            }
        }
    }
}
