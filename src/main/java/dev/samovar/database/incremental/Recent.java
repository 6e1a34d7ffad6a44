package dev.samovar.database.incremental;

import dev.samovar.data.ByteBuilder;
import dev.samovar.flow.Bookmark;
import java.util.Arrays;
import java.util.Base64;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.function.LongPredicate;

/** The rows of this run that the next one may read again, and so must recognise. Safe for several threads. */
final class Recent {
    private static final int PAGE_BYTES = 1 << 18;

    /** @param last the latest of the positions, of which a row that has none is later than any */
    @SuppressWarnings("ArrayRecordComponent")
    private record Part(long[] positions, byte[] digests, long last) {}

    private final Queue<Part> parts = new PriorityQueue<>((one, other) -> Long.compare(one.last(), other.last()));

    /** Whether a row at this position is read by a run that begins at the floor. */
    static boolean isWithin(long position, long floor) {
        return position >= floor || position == Scale.NOWHERE;
    }

    /** Adds some rows, and lets go of those that a floor has passed. */
    synchronized void add(long[] positions, byte[] digests, long floor) {
        long last = Scale.NOWHERE;
        for (long position : positions) {
            last = Math.max(last, position == Scale.NOWHERE ? Long.MAX_VALUE : position);
        }
        parts.add(new Part(positions, digests, last));
        while (!parts.isEmpty() && parts.element().last() < floor) {
            parts.remove();
        }
    }

    synchronized void store(long floor, Bookmark.Editor bookmark) {
        store(Watermark.PLACED, position -> position != Scale.NOWHERE && position >= floor, bookmark);
        store(Watermark.UNPLACED, position -> position == Scale.NOWHERE, bookmark);
    }

    private void store(String pages, LongPredicate belongs, Bookmark.Editor bookmark) {
        ByteBuilder page = new ByteBuilder(0);
        int number = 0;
        int left = parts.size();
        for (Part part : parts) {
            for (int row = 0; row < part.positions().length; row++) {
                if (belongs.test(part.positions()[row])) {
                    page.add(part.digests(), row * Digests.BYTES, Digests.BYTES);
                }
            }
            if (page.size() >= (--left == 0 ? 1 : PAGE_BYTES)) {
                byte[] digests = Arrays.copyOf(page.array(), page.size());
                bookmark.put(pages + number++, Base64.getEncoder().encodeToString(digests));
                page.setSize(0);
            }
        }
    }
}
