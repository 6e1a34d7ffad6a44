package dev.samovar.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.data.Notation.DayOrder;
import dev.samovar.data.Notation.DecimalMark;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How text becomes numbers and dates: where a step needs them, and where a typed target infers them. */
class SpellingsTest {
    private record Proven(DecimalMark decimalMark, DayOrder dayOrder, boolean holdsNumbers) implements Notation {}

    private static Notation marked(DecimalMark mark) {
        return new Proven(mark, DayOrder.UNKNOWN, true);
    }

    /** The value as it is written, or how it failed. */
    private static String converted(String text, Type to, Notation notation) {
        List<String> errors = new ArrayList<>();
        Column result = new Conversion(new Field("x", Type.CELL, notation), to, ZoneId.of("Asia/Shanghai"))
                .apply(
                        TextColumn.ofCells(List.of(text)),
                        RowErrors.of(
                                (row, column, why) -> errors.add("bad"), (row, column, why) -> errors.add("unclear")));
        return errors.isEmpty() ? String.valueOf(result.text(0)) : errors.get(0);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            1.50         | UNKNOWN | 1.50
            007          | UNKNOWN | 7
            +5           | UNKNOWN | 5
            −3           | UNKNOWN | -3
            .5           | UNKNOWN | 0.5
            12E2         | UNKNOWN | 1200
            １２３       | UNKNOWN | 123
            1,50         | UNKNOWN | 1.50
            1.234,50     | UNKNOWN | 1234.50
            1,234.50     | UNKNOWN | 1234.50
            1 234,5      | UNKNOWN | 1234.5
            1'234.5      | UNKNOWN | 1234.5
            1,234,567    | UNKNOWN | 1234567
            0,123        | UNKNOWN | 0.123
            1,234        | UNKNOWN | unclear
            1,234        | MIXED   | unclear
            1,234        | POINT   | 1234
            1,234        | COMMA   | 1.234
            1.234        | UNKNOWN | 1.234
            1.234        | COMMA   | 1234
            1,50         | POINT   | bad
            1,23,4       | UNKNOWN | bad
            1.2.3        | UNKNOWN | bad
            -            | UNKNOWN | bad
            12x          | UNKNOWN | bad
            123456789012345678901.5 | UNKNOWN | 123456789012345678901.5
            """)
    void numbers(String text, DecimalMark mark, String expected) {
        assertThat(converted(text, Type.DECIMAL, marked(mark))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2021/3/5       | UNKNOWN     | 2021-03-05
            2021.03.05     | UNKNOWN     | 2021-03-05
            2021年3月6日   | UNKNOWN     | 2021-03-06
            20210305       | UNKNOWN     | 2021-03-05
            5 Mar 2021     | UNKNOWN     | 2021-03-05
            March 5th, 2021| UNKNOWN     | 2021-03-05
            25/04/2021     | UNKNOWN     | 2021-04-25
            04/25/2021     | UNKNOWN     | 2021-04-25
            04/04/2021     | UNKNOWN     | 2021-04-04
            03.04.2021     | UNKNOWN     | 2021-04-03
            03/04/2021     | UNKNOWN     | unclear
            03/04/2021     | MIXED       | unclear
            03/04/2021     | DAY_FIRST   | 2021-04-03
            03/04/2021     | MONTH_FIRST | 2021-03-04
            03/04/21       | DAY_FIRST   | unclear
            2021-02-30     | UNKNOWN     | bad
            2021-13-01     | UNKNOWN     | bad
            0000-00-00     | UNKNOWN     | bad
            """)
    void dates(String text, DayOrder order, String expected) {
        assertThat(converted(text, Type.DATE, new Proven(DecimalMark.UNKNOWN, order, false)))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            2.0                       | INTEGER   | 2
            2.5                       | INTEGER   | bad
            9223372036854775807       | INTEGER   | 9223372036854775807
            9223372036854775808       | INTEGER   | bad
            ' '                       | INTEGER   | null
            0.1                       | DOUBLE    | 0.1
            TRUE                      | BOOLEAN   | true
            maybe                     | BOOLEAN   | bad
            2021-03-05 00:00:00       | DATE      | 2021-03-05
            2021-03-05 10:00:00       | DATE      | bad
            2021-03-05                | TIMESTAMP | 2021-03-05 00:00:00
            2021-03-05T10:20:30.5     | TIMESTAMP | 2021-03-05 10:20:30.500
            2021/3/5 下午3:04         | TIMESTAMP | 2021-03-05 15:04:00
            2021-03-05 12:00 AM       | TIMESTAMP | 2021-03-05 00:00:00
            2021-03-05 25:00:00       | TIMESTAMP | bad
            2021-03-05T00:00:00Z      | TIMESTAMP | 2021-03-05 08:00:00
            2021-03-05 08:00:00       | INSTANT   | 2021-03-05 00:00:00Z
            2021-03-05 08:00:00+01:00 | INSTANT   | 2021-03-05 07:00:00Z
            9时5分                    | TIME      | 09:05:00
            """)
    void nothingIsCutOrRounded(String text, Type to, String expected) {
        assertThat(converted(text, to, Notation.UNPROVEN)).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -12                 | UNKNOWN | integer -12
            1.50                | UNKNOWN | decimal 1.50
            123456789012345     | UNKNOWN | integer 123456789012345
            1234567890123456    | UNKNOWN | text 1234567890123456
            007                 | UNKNOWN | text 007
            +8613               | UNKNOWN | text +8613
            12E5                | UNKNOWN | text 12E5
            1.                  | UNKNOWN | text 1.
            192.168.1.1         | UNKNOWN | text 192.168.1.1
            1,234               | UNKNOWN | text 1,234
            1,234               | POINT   | integer 1234
            1.234               | COMMA   | integer 1234
            1.234,50            | COMMA   | decimal 1234.50
            00,5                | COMMA   | text 00,5
            20210305            | UNKNOWN | integer 20210305
            2021/3/5            | UNKNOWN | date 2021-03-05
            2021-03-05 10:00:00 | UNKNOWN | timestamp 2021-03-05 10:00:00
            03/04/2021          | UNKNOWN | text 03/04/2021
            2021-02-30          | UNKNOWN | text 2021-02-30
            """)
    void inferenceLosesNothing(String text, DecimalMark mark, String expected) {
        TextColumn settled = Inference.settle(TextColumn.ofCells(List.of(text)), marked(mark), true);
        assertThat(settled.typeAt(0) + " " + settled.string(0)).isEqualTo(expected);
    }

    @Test
    void aCommaIsNoDecimalMarkInAColumnOfText() {
        Notation lists = new Proven(DecimalMark.COMMA, DayOrder.UNKNOWN, false);
        assertThat(Inference.settle(TextColumn.ofCells(List.of("1,2")), lists, true)
                        .typeAt(0))
                .isEqualTo(Type.TEXT);
    }
}
