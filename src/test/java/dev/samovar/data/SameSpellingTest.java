package dev.samovar.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.ZoneOffset;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class SameSpellingTest {
    @Property(tries = 5000, seed = "1")
    void aNumberIsWrittenAlikeWhateverItWasReadFrom(
            @ForAll @Chars({'0', '0', '1', '9', '.', '-', '+'}) @StringLength(min = 1, max = 7) String cell) {
        for (Type type : List.of(Type.INTEGER, Type.DOUBLE)) {
            Column read = new Conversion(new Field("a", Type.CELL), type, ZoneOffset.UTC)
                    .apply(
                            TextColumn.ofCells(List.of(cell)),
                            RowErrors.of((row, column, reason) -> {}, (row, column, reason) -> {}));
            assertThat(read.asText().text(0)).isEqualTo(read.text(0));
        }
    }
}
