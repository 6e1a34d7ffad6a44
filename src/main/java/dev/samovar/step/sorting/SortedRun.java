package dev.samovar.step.sorting;

import dev.samovar.data.Spill;
import dev.samovar.flow.Workers;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Sorted records on disk, in blocks of which the first keys stay in memory. */
final class SortedRun {
    /** A range of a merge reads one block of each run in vain, and this many times as many that it needs. */
    private static final int BLOCKS_PER_RUN = 3;

    private static final Comparator<byte[]> KEY_ORDER = (one, other) -> Records.compare(one, 0, other, 0, 0);

    private final Spill spill;
    private final List<Block> blocks = new ArrayList<>();
    private final List<byte[]> firstKeys = new ArrayList<>();

    private record Block(byte[] firstKey, Spill.Extent extent, int count) {}

    /** Writes the parts, each of which is made on any thread, as one run. */
    SortedRun(List<Supplier<SortedRecords>> parts, int blockBytes, Spill spill) {
        this.spill = spill;
        List<List<Block>> written = new ArrayList<>(Collections.nCopies(parts.size(), List.of()));
        Workers.share(
                parts.size(),
                part -> written.set(part, write(parts.get(part).get().gather(), blockBytes)));
        written.forEach(blocks::addAll);
        blocks.forEach(block -> firstKeys.add(block.firstKey()));
    }

    private List<Block> write(Records records, int blockBytes) {
        byte[] bytes = records.bytes();
        long position = spill.write(bytes, 0, records.end()).position();
        List<Block> cut = new ArrayList<>();
        int at = 0;
        while (at < records.end()) {
            int start = at;
            int count = 0;
            for (; at < records.end() && at - start < blockBytes; count++) {
                at += Records.lengthAt(bytes, at);
            }
            byte[] firstKey = Arrays.copyOfRange(bytes, start, start + Records.rowOffsetAt(bytes, start) + 8);
            cut.add(new Block(firstKey, new Spill.Extent(position + start, at - start), count));
        }
        return cut;
    }

    /** The records of all runs in order, as ranges of keys that any thread can read and sort without the others. */
    static List<Supplier<SortedRecords>> merge(List<SortedRun> runs) {
        List<byte[]> keys = new ArrayList<>();
        runs.forEach(run -> keys.addAll(run.firstKeys));
        keys.sort(KEY_ORDER);
        int stride = BLOCKS_PER_RUN * runs.size();
        List<Supplier<SortedRecords>> ranges = new ArrayList<>();
        for (int index = 0; index < keys.size(); index += stride) {
            byte[] low = keys.get(index);
            byte[] high = index + stride < keys.size() ? keys.get(index + stride) : null;
            ranges.add(() -> {
                List<Records> parts = new ArrayList<>();
                runs.forEach(run -> run.read(low, high, parts));
                return RadixSort.sort(parts);
            });
        }
        return ranges;
    }

    /** Adds the records from the key {@code low} up to, not including, {@code high}. */
    private void read(byte[] low, byte @Nullable [] high, List<Records> parts) {
        int first = Math.max(0, blocksBelow(low) - 1);
        int end = high == null ? blocks.size() : blocksBelow(high);
        for (int index = first; index < end; index++) {
            Block block = blocks.get(index);
            Records records =
                    new Records(spill.read(block.extent()), 0, block.extent().length(), block.count());
            if (index == first) {
                records = records.from(low);
            }
            parts.add(high != null && index == end - 1 ? records.below(high) : records);
        }
    }

    private int blocksBelow(byte[] key) {
        int found = Collections.binarySearch(firstKeys, key, KEY_ORDER);
        return found < 0 ? ~found : found;
    }
}
