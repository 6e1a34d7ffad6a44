package dev.samovar.step.keyed;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** Lists of entries, each under a hash. One thread at a time may add; while none does, any number may read. */
final class Postings {
    /** Pairs of words: a hash, or 0 where the slot is empty, and then its list's size above its newest link. */
    private long[] slots = new long[32];

    private int lists;

    /** Each is the link before it above an entry. Link 0 ends a list. */
    private long[] links = new long[16];

    private int linkCount = 1;

    void add(long hash, int entry) {
        if (linkCount == links.length) {
            links = Arrays.copyOf(links, 2 * linkCount);
        }
        int slot = locate(hash);
        long list = slots[slot + 1];
        links[linkCount] = list << 32 | entry;
        slots[slot] = hash | 1;
        slots[slot + 1] = ((list >>> 32) + 1) << 32 | linkCount++;
        if (list == 0 && ++lists > slots.length / 3) {
            grow();
        }
    }

    /** The list under a hash, for {@link #size} and {@link #forEach}. */
    long find(long hash) {
        return slots[locate(hash) + 1];
    }

    static int size(long list) {
        return (int) (list >>> 32);
    }

    void forEach(long list, IntConsumer reader) {
        for (int link = (int) list; link != 0; link = (int) (links[link] >>> 32)) {
            reader.accept((int) links[link]);
        }
    }

    private int locate(long hash) {
        int mask = slots.length - 2;
        int slot = (int) (hash >>> 32) & mask;
        while (slots[slot] != 0 && slots[slot] != (hash | 1)) {
            slot = (slot + 2) & mask;
        }
        return slot;
    }

    private void grow() {
        long[] old = slots;
        slots = new long[2 * old.length];
        for (int at = 0; at < old.length; at += 2) {
            if (old[at] != 0) {
                System.arraycopy(old, at, slots, locate(old[at]), 2);
            }
        }
    }
}
