package dev.samovar.database.incremental;

import dev.samovar.data.KeyTable;
import dev.samovar.flow.Bookmark;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;

/** The rows that the last run found within the overlap, by content and count. Safe for several threads. */
final class Delivered {
    private final KeyTable digests = new KeyTable();
    private int[] unmatched = new int[0];
    private long missing;

    Delivered(Bookmark bookmark) {
        for (String pages : List.of(Watermark.PLACED, Watermark.UNPLACED)) {
            String page = bookmark.get(pages + 0);
            for (int next = 1; page != null; page = bookmark.get(pages + next++)) {
                add(Base64.getDecoder().decode(page));
            }
        }
    }

    private void add(byte[] page) {
        int[] numbers = digests.add(Digests.asKeys(page));
        if (unmatched.length < digests.size()) {
            unmatched = Arrays.copyOf(unmatched, 2 * digests.size());
        }
        for (int number : numbers) {
            unmatched[number < 0 ? ~number : number]++;
        }
        missing += numbers.length;
    }

    boolean isEmpty() {
        return digests.size() == 0;
    }

    /** Whether each row was delivered. Of equal rows, only as many were as there had been. */
    boolean[] match(byte[] rows) {
        int[] numbers = digests.find(Digests.asKeys(rows));
        boolean[] matched = new boolean[numbers.length];
        synchronized (this) {
            for (int row = 0; row < numbers.length; row++) {
                if (numbers[row] != KeyTable.ABSENT && unmatched[numbers[row]] > 0) {
                    unmatched[numbers[row]]--;
                    missing--;
                    matched[row] = true;
                }
            }
        }
        return matched;
    }

    /** Whether some have not been matched, and so are changed or deleted. */
    synchronized boolean hasMissing() {
        return missing > 0;
    }
}
