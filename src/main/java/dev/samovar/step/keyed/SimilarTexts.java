package dev.samovar.step.keyed;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.SimilarityInput;

/**
 * Finds the texts of a block that are nearest to one, without trying them all. Similarity is 1 less the Levenshtein
 * distance over the longer length, in characters.
 */
final class SimilarTexts {
    private static final long SCALE = 1_000_000_000;

    /** The least similarity, in parts of {@link #SCALE}, so that a text on the very limit is not lost to rounding. */
    private final long least;

    private final BitSet lengths = new BitSet();
    private final List<Entry> entries = new ArrayList<>();
    private final PieceTree tree =
            new PieceTree(entry -> entries.get(entry).text().characters());

    /** Two bit sets for each entry: see {@link Text#signature}. */
    private long[] signatures = new long[16];

    private record Entry(int block, Text text, int id) {}

    private record Text(int[] characters) implements SimilarityInput<Integer> {
        @Override
        public Integer at(int index) {
            return characters[index];
        }

        @Override
        public int length() {
            return characters.length;
        }

        /** A bit for each run of so many characters. An edit clears at most that many bits, and sets at most so many. */
        long signature(int run) {
            long bits = 0;
            for (int from = 0; from + run <= length(); from++) {
                long hash = 0;
                for (int at = from; at < from + run; at++) {
                    hash = PieceTree.mix(hash, characters[at]);
                }
                bits |= 1L << (hash >>> 58);
            }
            return bits;
        }
    }

    SimilarTexts(BigDecimal similarity) {
        least = similarity
                .multiply(BigDecimal.valueOf(SCALE))
                .setScale(0, RoundingMode.CEILING)
                .longValue();
    }

    /** The hash under which all texts of a block and a length are filed. */
    private static long shelf(int block, int length) {
        return PieceTree.mix(PieceTree.mix(0, block), length);
    }

    /** The most edits between texts of which the longer has this length. */
    private int edits(int longer) {
        return (int) (longer * (SCALE - least) / SCALE);
    }

    private int longestMatch(int length) {
        return (int) Math.min(Integer.MAX_VALUE, length * SCALE / least);
    }

    /** Empty text is near nothing. */
    void add(int block, String written, int id) {
        Text text = new Text(written.codePoints().toArray());
        int entry = entries.size();
        entries.add(new Entry(block, text, id));
        if (2 * entry == signatures.length) {
            signatures = Arrays.copyOf(signatures, 4 * entry);
        }
        signatures[2 * entry] = text.signature(1);
        signatures[2 * entry + 1] = text.signature(2);
        int length = text.length();
        lengths.set(length);
        tree.add(shelf(block, length), entry, Math.min(length, edits(longestMatch(length))));
    }

    /** The ids of the most similar texts, in the order that they were added; none if none is similar enough. */
    int[] nearest(int block, String written) {
        Search search = new Search(block, new Text(written.codePoints().toArray()));
        int own = search.text.length();
        int length = lengths.nextSetBit(Math.max(1, own - edits(own)));
        for (; length >= 0 && length <= longestMatch(own); length = lengths.nextSetBit(length + 1)) {
            search.among(length);
        }
        return search.best.stream()
                .sorted()
                .distinct()
                .mapToInt(entry -> entries.get(entry).id())
                .toArray();
    }

    private final class Search {
        private final int block;
        private final Text text;
        private final long singles;
        private final long doubles;
        private final List<Integer> best = new ArrayList<>();
        private long bestDistance = 1;
        private long bestLonger = 1;

        Search(int block, Text text) {
            this.block = block;
            this.text = text;
            this.singles = text.signature(1);
            this.doubles = text.signature(2);
        }

        /** Tries the texts of one length. */
        void among(int length) {
            int longer = Math.max(length, text.length());
            int edits = edits(longer);
            tree.search(shelf(block, length), text.characters(), edits, entry -> consider(entry, edits, longer));
        }

        private void consider(int entry, int edits, int longer) {
            if (Long.bitCount(singles ^ signatures[2 * entry]) > 2 * edits
                    || Long.bitCount(doubles ^ signatures[2 * entry + 1]) > 4 * edits
                    || entries.get(entry).block() != block) {
                return;
            }
            int distance = new LevenshteinDistance(edits)
                    .apply(text, entries.get(entry).text());
            long worse = distance * bestLonger - bestDistance * longer;
            if (distance >= 0 && worse <= 0) {
                if (worse < 0) {
                    best.clear();
                }
                best.add(entry);
                bestDistance = distance;
                bestLonger = longer;
            }
        }
    }
}
