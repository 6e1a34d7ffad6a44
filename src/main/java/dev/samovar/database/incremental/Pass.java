package dev.samovar.database.incremental;

import dev.samovar.data.Batch;
import dev.samovar.data.Column;
import dev.samovar.data.Selection;
import dev.samovar.flow.Bookmark;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * One run's pass over the rows from the floor on. It remembers what it finds there in place of what the run before it
 * found, so a row that changes and changes back is delivered each time. Safe for several threads.
 */
final class Pass {
    /**
     * The cursor, and where the last run left it.
     *
     * @param floor the first position that is read
     * @param clock the last position that the watermark may take
     */
    record Start(int column, Scale scale, long overlap, long watermark, long floor, long clock) {}

    private final Start start;
    private final Delivered delivered;
    private final Digests earlier;
    private final Digests current;
    private final Recent recent = new Recent();
    private final AtomicLong latest;
    private final AtomicLong floor;
    private final AtomicLong found = new AtomicLong();
    private final AtomicLong fresh = new AtomicLong();
    private volatile @Nullable String stray;

    /** The two kinds of digest are one object unless the source has gained columns. */
    Pass(Start start, Delivered delivered, Digests earlier, Digests current) {
        this.start = start;
        this.delivered = delivered;
        this.earlier = earlier;
        this.current = current;
        this.latest = new AtomicLong(start.watermark());
        this.floor = new AtomicLong(start.floor());
    }

    /** Those of the rows that have not been delivered. */
    int[] admit(Batch batch) {
        Column cursor = batch.column(start.column());
        long[] positions = start.scale().positionsOf(cursor);
        long newest = Scale.NOWHERE;
        for (long position : positions) {
            newest = position <= start.clock() ? Math.max(newest, position) : newest;
        }
        latest.accumulateAndGet(newest, Math::max);
        byte[] digests = current.of(batch);
        boolean[] known = delivered.isEmpty()
                ? new boolean[batch.size()]
                : delivered.match(earlier.equals(current) ? digests : earlier.of(batch));
        Selection admitted = new Selection(batch.size());
        int within = 0;
        for (int row = 0; row < positions.length; row++) {
            boolean isWithin = Recent.isWithin(positions[row], start.floor());
            admitted.addIf(row, isWithin && !known[row]);
            within += isWithin ? 1 : 0;
            if (positions[row] == Scale.NOWHERE && !known[row] && stray == null && !cursor.isMissing(row)) {
                stray = cursor.text(row);
            }
        }
        found.addAndGet(within);
        fresh.addAndGet(admitted.size());
        recent.add(positions, digests, raiseFloor());
        return admitted.toArray();
    }

    /** Whether the source is not as the last run left it. */
    boolean sawChanges() {
        return fresh.get() > 0 || delivered.hasMissing();
    }

    /** Whether all the rows that the last run found are gone, and there are no others. */
    boolean foundAllGone() {
        return found.get() == 0 && delivered.hasMissing();
    }

    /** A cursor value of a delivered row that is not on the scale, if there was one. */
    @Nullable
    String stray() {
        return stray;
    }

    /** It moves only when rows are delivered. */
    private long watermark() {
        return fresh.get() > 0 ? latest.get() : start.watermark();
    }

    /** The floor never moves back, not even for a longer overlap: the rows behind it are no longer recognised. */
    private long raiseFloor() {
        long watermark = watermark();
        return watermark == Scale.NOWHERE
                ? floor.get()
                : floor.accumulateAndGet(start.scale().behind(watermark, start.overlap()), Math::max);
    }

    void store(Bookmark.Editor bookmark) {
        long watermark = watermark();
        long next = raiseFloor();
        if (watermark != Scale.NOWHERE) {
            bookmark.put(Watermark.VALUE, start.scale().spell(watermark));
        }
        bookmark.put(Watermark.FLOOR, Long.toString(next));
        recent.store(next, bookmark);
    }
}
