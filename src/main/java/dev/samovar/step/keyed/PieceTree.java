package dev.samovar.step.keyed;

import dev.samovar.data.Selection;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Narrows texts of one length down to the few that can be within some edits of another, and misses none.
 *
 * <p>As {@code n} edits spoil at most {@code n} pieces, a text that is near enough shares one of any {@code n + 1}, in
 * nearly the same place. So when a list of texts grows long, each is filed anew under each of its pieces. Without the
 * shared piece, two such texts are still as near, so a long list under a piece is split again by the rest of its texts.
 * The pieces are cut so that each varies as much as the others: an ending that all texts share tells nothing.
 */
final class PieceTree {
    private static final long MIX = 0x9E3779B97F4A7C15L;

    /** Each split files a text several times over, so this bounds the memory of one. */
    private static final int MOST_FILINGS = 100;

    private final IntFunction<int[]> texts;
    private final Postings lists = new Postings();

    /** For each list that was split, where its pieces start and the last one ends. */
    private final Map<Long, int[]> splits = new HashMap<>();

    /** The function gives the characters of an entry. */
    PieceTree(IntFunction<int[]> texts) {
        this.texts = texts;
    }

    static long mix(long hash, int value) {
        long mixed = (hash + value + 1) * MIX;
        return mixed ^ (mixed >>> 29);
    }

    /** All texts under one root have one length, and are searched for with at most these edits. */
    void add(long root, int entry, int mostEdits) {
        file(root, entry, Selection.range(0, texts.apply(entry).length), mostEdits + 1, 1);
    }

    /** The positions are those of the characters that no piece on the way here has taken. */
    private void file(long list, int entry, int[] positions, int pieces, int filings) {
        int[] cuts = splits.get(list);
        if (cuts != null) {
            fileUnderPieces(list, entry, positions, cuts, filings);
            return;
        }
        lists.add(list, entry);
        long found = lists.find(list);
        int size = Postings.size(found);
        // A list whose texts vary too little to be split is tried again whenever it has doubled.
        boolean due = size >= 4L * pieces * pieces && Integer.bitCount(size) == 1;
        if (due && (filings == 1 || (long) filings * pieces <= MOST_FILINGS)) {
            Selection entries = new Selection(size);
            lists.forEach(found, entries::add);
            split(list, entries.toArray(), positions, pieces, filings);
        }
    }

    private void split(long list, int[] entries, int[] positions, int pieces, int filings) {
        int[] cuts = cuts(
                Arrays.stream(positions).mapToDouble(at -> variety(entries, at)).toArray(), pieces);
        if (cuts != null) {
            splits.put(list, cuts);
            for (int entry : entries) {
                fileUnderPieces(list, entry, positions, cuts, filings);
            }
        }
    }

    private void fileUnderPieces(long list, int entry, int[] positions, int[] cuts, int filings) {
        int[] text = texts.apply(entry);
        int pieces = cuts.length - 1;
        for (int piece = 0; piece < pieces; piece++) {
            long child = mix(list, piece);
            for (int at = cuts[piece]; at < cuts[piece + 1]; at++) {
                child = mix(child, text[positions[at]]);
            }
            file(child, entry, without(positions, cuts[piece], cuts[piece + 1]), pieces, filings * pieces);
        }
    }

    /** How unlikely two of the texts are to agree at a position, as a logarithm; 0 if all do. */
    private double variety(int[] entries, int position) {
        Map<Integer, Integer> counts = new HashMap<>();
        long agreeing = 0;
        for (int entry : entries) {
            agreeing += 2L * counts.merge(texts.apply(entry)[position], 1, Integer::sum) - 1;
        }
        return Math.log((double) entries.length * entries.length / (double) agreeing);
    }

    /** Pieces of about equal variety, or null if too few positions vary for each piece to have one. */
    private static int @Nullable [] cuts(double[] varieties, int pieces) {
        long varying = Arrays.stream(varieties).filter(variety -> variety > 0).count();
        if (varying < pieces) {
            return null;
        }
        double left = Arrays.stream(varieties).sum();
        int[] cuts = new int[pieces + 1];
        int at = 0;
        for (int piece = 1; piece < pieces; piece++) {
            int later = pieces - piece;
            double taken = 0;
            while (taken == 0 || (varying > later && taken + varieties[at] / 2 < left / (later + 1))) {
                varying -= varieties[at] > 0 ? 1 : 0;
                taken += varieties[at++];
            }
            left -= taken;
            cuts[piece] = at;
        }
        cuts[pieces] = varieties.length;
        return cuts;
    }

    /** Hands over every entry under a list that is within these edits of a text, and some others; any may repeat. */
    void search(long list, int[] text, int edits, IntConsumer candidates) {
        int[] cuts = splits.get(list);
        if (cuts == null) {
            lists.forEach(lists.find(list), candidates);
            return;
        }
        int difference = text.length - cuts[cuts.length - 1];
        // Some piece is whole, with as many edits before it as there are pieces, and the others after it.
        for (int piece = 0; piece <= edits; piece++) {
            int count = cuts[piece + 1] - cuts[piece];
            int first = Math.max(0, cuts[piece] + Math.max(-piece, difference - (edits - piece)));
            int last = Math.min(text.length - count, cuts[piece] + Math.min(piece, difference + (edits - piece)));
            for (int from = first; from <= last; from++) {
                long child = mix(list, piece);
                for (int at = from; at < from + count; at++) {
                    child = mix(child, text[at]);
                }
                search(child, without(text, from, from + count), edits, candidates);
            }
        }
    }

    private static int[] without(int[] all, int from, int to) {
        int[] rest = Arrays.copyOf(all, all.length - (to - from));
        System.arraycopy(all, to, rest, from, all.length - to);
        return rest;
    }
}
