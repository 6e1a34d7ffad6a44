package dev.samovar.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.data.Column;
import dev.samovar.data.DoubleColumn;
import dev.samovar.data.Type;
import java.math.BigDecimal;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class DoubleWriterTest {
    private static final List<String> PATTERNS = List.of("#", "0", "#.#", "#.00", "0.00", "0.0#########", "#,##0.0");

    @Property(tries = 3000, seed = "1")
    void writesAsDecimalFormatDoes(@ForAll int digits, @ForAll @IntRange(min = -8, max = 12) int places) {
        double number = BigDecimal.valueOf(digits, places).doubleValue();
        for (String pattern : PATTERNS) {
            DecimalFormat format = new DecimalFormat(pattern, DecimalFormatSymbols.getInstance(Locale.ROOT));
            assertThat(new DoubleWriter(pattern, format)
                            .write((DoubleColumn) Column.repeat(Type.DOUBLE, number, 1))
                            .string(0))
                    .isEqualTo(format.format(number));
        }
    }
}
