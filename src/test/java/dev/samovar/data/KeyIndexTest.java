package dev.samovar.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.jspecify.annotations.Nullable;

class KeyIndexTest {
    private static final List<@Nullable String> ODD_ONES = Arrays.asList(
            null,
            "",
            "0",
            "00",
            "007",
            "-1",
            "1.0",
            "上海",
            "黑龙江省",
            "1234567",
            "12345678",
            "abcdefghijkl",
            "abcdefghijklm",
            "abcdefghijkl\0",
            "a\0");

    @Property(tries = 200, seed = "1")
    void findsWhatTheTableFinds(@ForAll long seed, @ForAll boolean serial) {
        Random random = new Random(seed);
        int range = 1 + random.nextInt(3000);
        TextColumn known = values(random, range, serial ? 0 : 12);
        KeyTable table = new KeyTable();
        table.add(Keys.of(List.of(known), known.size()));
        TextColumn sought = values(random, 2 * range, ODD_ONES.size());

        KeyIndex index = KeyIndex.of(table);

        assertThat(index).isInstanceOf(serial ? DenseKeys.class : KeyIndex.class);
        assertThat(index.find(sought)).isEqualTo(table.find(Keys.of(List.of(sought), sought.size())));
        assertThat(index.find(Column.repeat(Type.DECIMAL, new BigDecimal("1.0"), 1)))
                .isNull();
    }

    private static TextColumn values(Random random, int range, int oddOnes) {
        TextBuilder values = new TextBuilder(Type.TEXT, range);
        for (int row = 0; row < range; row++) {
            boolean odd = oddOnes > 0 && random.nextInt(4) == 0;
            values.add(odd ? ODD_ONES.get(random.nextInt(oddOnes)) : Integer.toString(random.nextInt(range)));
        }
        return values.build();
    }
}
