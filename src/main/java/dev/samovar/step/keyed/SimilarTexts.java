package dev.samovar.step.keyed;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.apache.commons.text.similarity.SimilarityInput;

/**
 * Finds the texts of a block that are nearest to one, without trying them all. Similarity is 1 less the Levenshtein
 * distance over the longer length, in characters.
 *
 * <p>Each text is filed under pieces that it is cut into. As {@code n} edits spoil at most {@code n} pieces, a text that
 * is near enough shares one of any {@code n + 1}, in nearly the same place; so no match is missed. Texts are cut twice:
 * long pieces are rare in varied texts, while among short ones those that all texts share can be passed over.
 */
final class SimilarTexts {
    private static final long MIX = 0x9E3779B97F4A7C15L;
    private static final long SCALE = 1_000_000_000;

    /** The least similarity, in parts of {@link #SCALE}, so that a text on the very limit is not lost to rounding. */
    private final long least;

    private final Postings postings = new Postings();
    private final BitSet lengths = new BitSet();
    private final List<Entry> entries = new ArrayList<>();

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
                bits |= 1L << (hash(0, from, run) >>> 58);
            }
            return bits;
        }

        long hash(long seed, int from, int count) {
            long hash = seed;
            for (int at = from; at < from + count; at++) {
                hash = mix(hash, characters[at]);
            }
            return hash;
        }
    }

    SimilarTexts(BigDecimal similarity) {
        least = similarity
                .multiply(BigDecimal.valueOf(SCALE))
                .setScale(0, RoundingMode.CEILING)
                .longValue();
    }

    private static long mix(long hash, int value) {
        long mixed = (hash + value + 1) * MIX;
        return mixed ^ (mixed >>> 29);
    }

    /** The hash under which all texts of a block and a length are filed. */
    private static long shelf(int block, int length) {
        return mix(mix(0, block), length);
    }

    /** The most edits between texts of which the longer has this length. */
    private int edits(int longer) {
        return (int) (longer * (SCALE - least) / SCALE);
    }

    private int longestMatch(int length) {
        return (int) Math.min(Integer.MAX_VALUE, length * SCALE / least);
    }

    /** The counts of pieces that a text of this length is cut into; none if edits could spoil them all. */
    private int[] cuts(int length) {
        int edits = edits(longestMatch(length));
        int fine = Math.min(length, 3 * (edits + 1));
        if (edits >= length) {
            return new int[0];
        }
        return fine == edits + 1 ? new int[] {fine} : new int[] {edits + 1, fine};
    }

    private static int startOf(int piece, int pieces, int length) {
        return (int) ((long) piece * length / pieces);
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
        long shelf = shelf(block, length);
        postings.add(shelf, entry);
        for (int pieces : cuts(length)) {
            for (int piece = 0; piece < pieces; piece++) {
                int start = startOf(piece, pieces, length);
                int count = startOf(piece + 1, pieces, length) - start;
                postings.add(text.hash(mix(mix(shelf, pieces), piece), start, count), entry);
            }
        }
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

        /** Tries the texts of one length, by whichever way has the fewest candidates. */
        void among(int length) {
            int longer = Math.max(length, text.length());
            int edits = edits(longer);
            long shelf = shelf(block, length);
            long[] lists = {postings.find(shelf)};
            for (int pieces : cuts(length)) {
                if (total(lists) > (long) pieces * (edits + 1)) {
                    long[] rarest = rarestPieces(shelf, length, pieces, edits);
                    lists = total(rarest) < total(lists) ? rarest : lists;
                }
            }
            for (long list : lists) {
                postings.forEach(list, entry -> consider(entry, edits, longer));
            }
        }

        private long[] rarestPieces(long shelf, int length, int pieces, int edits) {
            // To move a piece one way and end up with this difference in length takes edits before it and after it.
            int difference = text.length() - length;
            int spare = (edits - Math.abs(difference)) / 2;
            int earliest = Math.min(0, difference) - spare;
            long[][] lists = new long[pieces][Math.abs(difference) + 2 * spare + 1];
            for (int piece = 0; piece < pieces; piece++) {
                int start = startOf(piece, pieces, length);
                int count = startOf(piece + 1, pieces, length) - start;
                for (int shift = 0; shift < lists[piece].length; shift++) {
                    int from = start + earliest + shift;
                    if (from >= 0 && from + count <= text.length()) {
                        lists[piece][shift] = postings.find(text.hash(mix(mix(shelf, pieces), piece), from, count));
                    }
                }
            }
            Arrays.sort(lists, Comparator.comparingLong(SimilarTexts::total));
            int shifts = lists[0].length;
            long[] rarest = new long[(edits + 1) * shifts];
            for (int piece = 0; piece <= edits; piece++) {
                System.arraycopy(lists[piece], 0, rarest, piece * shifts, shifts);
            }
            return rarest;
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

    private static long total(long[] lists) {
        long total = 0;
        for (long list : lists) {
            total += Postings.size(list);
        }
        return total;
    }
}
