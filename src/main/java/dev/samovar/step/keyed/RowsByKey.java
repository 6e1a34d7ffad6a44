package dev.samovar.step.keyed;

import dev.samovar.data.KeyIndex;
import dev.samovar.data.KeyTable;
import dev.samovar.data.Keys;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which rows have which key. Keys and rows are numbered from 0 as they are added; it is read once it is sealed. */
final class RowsByKey {
    private final KeyTable table = new KeyTable();
    private int[] keyOf = new int[16];
    private int rowCount;

    /** The rows of a key lie in {@link #rows} from its offset to the next key's. */
    private int[] offsets = {0};

    private int[] rows = {};

    void add(Keys keys) {
        if (rowCount + keys.size() > keyOf.length) {
            keyOf = Arrays.copyOf(keyOf, Math.max(rowCount + keys.size(), 2 * rowCount));
        }
        for (int number : table.add(keys)) {
            keyOf[rowCount++] = number < 0 ? ~number : number;
        }
    }

    void seal() {
        offsets = new int[keyCount() + 1];
        for (int row = 0; row < rowCount; row++) {
            offsets[keyOf[row]]++;
        }
        for (int key = 1; key < offsets.length; key++) {
            offsets[key] += offsets[key - 1];
        }
        rows = new int[rowCount];
        for (int row = rowCount - 1; row >= 0; row--) {
            rows[--offsets[keyOf[row]]] = row;
        }
    }

    /** With what sealing and a {@link Pairing} will add. */
    long footprint() {
        return table.footprint() + 12L * rowCount + 8L * keyCount();
    }

    int keyCount() {
        return table.size();
    }

    /** The number of each key, or {@link KeyTable#ABSENT}. */
    int[] find(Keys keys) {
        return table.find(keys);
    }

    /** For keys of one column. */
    @Nullable
    KeyIndex index() {
        return KeyIndex.of(table);
    }

    int keyOf(int row) {
        return keyOf[row];
    }

    int count(int key) {
        return key == KeyTable.ABSENT ? 0 : offsets[key + 1] - offsets[key];
    }

    int row(int key, int index) {
        return rows[offsets[key] + index];
    }

    /** The first or the last row of each key. */
    int[] ends(End end) {
        int[] ends = new int[keyCount()];
        for (int key = 0; key < ends.length; key++) {
            ends[key] = row(key, end == End.FIRST ? 0 : count(key) - 1);
        }
        return ends;
    }
}
