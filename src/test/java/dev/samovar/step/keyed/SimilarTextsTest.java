package dev.samovar.step.keyed;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.junit.jupiter.api.Test;

class SimilarTextsTest {
    @Property(tries = 25, seed = "4")
    void findsWhatTryingEveryTextFinds(@ForAll long seed, @ForAll @IntRange(min = 60, max = 100) int percent) {
        Random random = new Random(seed);
        String stem = "北京abcab有限公司ab".repeat(3).substring(0, 2 + random.nextInt(28));
        SimilarTexts index = new SimilarTexts(BigDecimal.valueOf(percent, 2));
        List<String> texts = new ArrayList<>();
        for (int id = 0; id < 600; id++) {
            texts.add(edited(stem, random));
            index.add(0, texts.get(id), id);
        }
        for (int probe = 0; probe < 12; probe++) {
            String text = edited(stem, random);
            assertThat(index.nearest(0, text)).as(text).containsExactly(nearest(texts, text, percent));
        }
    }

    @Test
    void aTextOnTheLimitMatchesWithinItsBlock() {
        SimilarTexts index = new SimilarTexts(new BigDecimal("0.9"));
        index.add(1, "0123456789", 7);
        assertThat(index.nearest(1, "012345678")).containsExactly(7);
        assertThat(index.nearest(1, "01234567")).isEmpty();
        assertThat(index.nearest(2, "0123456789")).isEmpty();
    }

    @Test
    void aCharacterBeyondTheBasicPlaneCountsOnce() {
        SimilarTexts index = new SimilarTexts(new BigDecimal("0.75"));
        index.add(0, "吉田商店", 0);
        assertThat(index.nearest(0, "𠮷田商店")).containsExactly(0);
    }

    private static String edited(String stem, Random random) {
        StringBuilder text = new StringBuilder(stem);
        for (int edits = random.nextInt(6); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            String letter = random.nextInt(3) == 0 ? "" : String.valueOf("abc京司".charAt(random.nextInt(5)));
            text.replace(at, at + random.nextInt(2), letter);
        }
        return text.toString();
    }

    private static int[] nearest(List<String> texts, String text, int percent) {
        double[] scores = texts.stream()
                .mapToDouble(other -> {
                    int longer = Math.max(other.length(), text.length());
                    int alike =
                            longer - LevenshteinDistance.getDefaultInstance().apply(other, text);
                    return longer > 0 && alike * 100 >= percent * longer ? (double) alike / longer : 0;
                })
                .toArray();
        double best = Arrays.stream(scores).max().orElse(0);
        return IntStream.range(0, scores.length)
                .filter(id -> best > 0 && scores[id] == best)
                .toArray();
    }
}
