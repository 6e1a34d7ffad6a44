package dev.samovar.spark.task;

import dev.samovar.data.Batch;
import dev.samovar.data.PackedRows;
import dev.samovar.flow.Rows;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Puts the rows that a step has made of dealt rows back in order. They return to the partition that their numbers name
 * and arrive a window of numbers at a time, so that only one window is ever in memory.
 */
public final class Homecoming extends Pulled<Parcel> {
    private static final int WINDOW_BITS = 16;
    private static final int WINDOW = 1 << WINDOW_BITS;

    private final Iterator<Parcel> arrivals;
    private final List<Parcel> window = new ArrayList<>();
    private final Queue<Parcel> ready = new ArrayDeque<>();
    private final Bin bin = new Bin();

    Homecoming(Iterator<Parcel> arrivals) {
        this.arrivals = arrivals;
    }

    /** Sends off the rows of a step whose input is {@link Recipe#dealt}. */
    public static Work<Map.Entry<Label, Parcel>> send(Recipe recipe) {
        return run -> new Departure(recipe.rows(run), run);
    }

    @Override
    protected @Nullable Parcel pull() {
        while (ready.isEmpty() && (arrivals.hasNext() || !window.isEmpty())) {
            Parcel parcel = arrivals.hasNext() ? arrivals.next() : null;
            if (!window.isEmpty()
                    && (parcel == null
                            || windowOf(parcel.numbers()[0])
                                    != windowOf(window.get(0).numbers()[0]))) {
                sortWindow();
            }
            if (parcel != null) {
                window.add(parcel);
            }
        }
        return ready.poll();
    }

    private static long windowOf(long number) {
        return number >>> WINDOW_BITS;
    }

    /** A counting sort, which keeps the order of rows with one number: those that a join has made of one row. */
    private void sortWindow() {
        int[] starts = new int[WINDOW + 1];
        for (Parcel parcel : window) {
            for (long number : parcel.numbers()) {
                starts[(int) (number & (WINDOW - 1)) + 1]++;
            }
        }
        for (int i = 0; i < WINDOW; i++) {
            starts[i + 1] += starts[i];
        }
        int[] parcels = new int[starts[WINDOW]];
        long[] spans = new long[parcels.length];
        for (int index = 0; index < window.size(); index++) {
            Parcel parcel = window.get(index);
            for (int row = 0, start = 0; row < parcel.rows(); start += parcel.lengths()[row++]) {
                int rank = starts[(int) (parcel.numbers()[row] & (WINDOW - 1))]++;
                parcels[rank] = index;
                spans[rank] = (long) parcel.lengths()[row] << Integer.SIZE | start;
            }
        }
        for (int rank = 0; rank < spans.length; rank++) {
            bin.add(window.get(parcels[rank]).bytes(), (int) spans[rank], (int) (spans[rank] >>> Integer.SIZE), 0);
            if (bin.isFull() || rank == spans.length - 1) {
                ready.add(bin.take(false, false));
            }
        }
        window.clear();
    }

    private static final class Departure extends Pulled<Map.Entry<Label, Parcel>> {
        private final Iterator<Batch> batches;
        private final PackedRows packing;
        private final Detour detour;
        private final Queue<Map.Entry<Label, Parcel>> ready = new ArrayDeque<>();
        private final Bin bin = new Bin();
        private int sent;

        Departure(Rows rows, TaskRun run) {
            this.batches = rows.iterator();
            this.packing = run.packing(rows.schema());
            this.detour = run.detour;
        }

        @Override
        protected Map.@Nullable Entry<Label, Parcel> pull() {
            while (ready.isEmpty() && batches.hasNext()) {
                add(batches.next());
            }
            if (ready.isEmpty() && !bin.isEmpty()) {
                sendBin();
            }
            return ready.poll();
        }

        private void add(Batch batch) {
            PackedRows.Block block = packing.pack(detour.leave(batch));
            for (int row = 0; row < batch.size(); row++) {
                long number = detour.numberOf(batch, row);
                if (!bin.isEmpty() && (bin.isFull() || windowOf(number) != windowOf(bin.firstNumber()))) {
                    sendBin();
                }
                bin.add(block, row, number);
            }
        }

        private void sendBin() {
            long number = bin.firstNumber();
            ready.add(Map.entry(
                    new Label((int) (number >>> Dealing.ROW_BITS), windowOf(number), sent++), bin.take(true, true)));
        }
    }
}
