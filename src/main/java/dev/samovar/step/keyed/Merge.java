package dev.samovar.step.keyed;

import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** Reads several piles as one, in the order of their numbers. Records with one number must be in one pile. */
final class Merge {
    private final PriorityQueue<Cursor> cursors = new PriorityQueue<>();

    private static final class Cursor implements Comparable<Cursor> {
        private final Pile pile;
        private final int blocks;
        private Pile.Block block;
        private int index;
        private int record;
        private long number;

        Cursor(Pile pile, int blocks) {
            this.pile = pile;
            this.blocks = blocks;
            block = pile.read(0);
            number = block.numbers()[0];
        }

        boolean advance() {
            if (++record == block.size()) {
                if (++index == blocks) {
                    return false;
                }
                block = pile.read(index);
                record = 0;
            }
            number = block.numbers()[record];
            return true;
        }

        @Override
        public int compareTo(Cursor other) {
            return Long.compare(number, other.number);
        }
    }

    Merge(List<Pile> piles) {
        for (Pile pile : piles) {
            int blocks = pile.finish();
            if (blocks > 0) {
                cursors.add(new Cursor(pile, blocks));
            }
        }
    }

    /** The next records, or null at the end. */
    Pile.@Nullable Block next() {
        if (cursors.isEmpty()) {
            return null;
        }
        Pile.Gathering merged = new Pile.Gathering();
        while (!merged.isFull() && !cursors.isEmpty()) {
            Cursor first = cursors.remove();
            merged.add(first.block, first.record);
            if (first.advance()) {
                cursors.add(first);
            }
        }
        return merged.build();
    }
}
