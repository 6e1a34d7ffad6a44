package dev.samovar.expression;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.data.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How undeclared cells behave, and which rows are looked at. */
class CellsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            9          | 10         | a < b                          | true
            1.50       | 1.5        | a = b                          | true
            007        | 7          | a = b                          | false
            007        | 7          | a = 7                          | true
            007        | 8          | a < b                          | true
            1.50       | x          | a = '1.5'                      | false
            10         | x          | a > '9'                        | true
            A12        | x          | a = :five                      | false
            10         | x          | a > :five                      | true
            apple      | 10         | a > b                          | true
            2021/3/5   | 2021-03-10 | a < b                          | true
            2021/3/5   | x          | a = '2021-03-05'               | true
            2021/3/5   | x          | a between '2021-03-01' and '2021-03-10' | true
            9:30       | 10:15      | a < b                          | true
            x          | 1          | a in ('a','b','c','d','e','f','g','x') | true
            2.0        | 1          | a in (1, 2, 3, 4, 5, 6, 7, 8)  | true
            NA         | 1          | coalesce(a, 0)                 | NA
            NA         | 1          | is_number(a) and a > 5         | false
            NA         | 1          | b = 1 or a > 5                 | true
            NA         | 1          | coalesce(b, a + 1)             | 1
            5          | 0          | case when b <> 0 then a / b end | null
            5          | 0          | if(b = 0, 0, 1 / 0)            | 0
            """)
    void compareAndGuard(String a, String b, String formula, String expected) {
        assertThat(new Trial()
                        .cells("a", a)
                        .cells("b", b)
                        .parameter("five", "5")
                        .one(formula))
                .isEqualTo(expected);
    }

    @Test
    void anErrorInABranchIsThatOfItsOwnRow() {
        List<String> results =
                new Trial().cells("a", "skip", "1", "skip", "x2", "3").all("if(a = 'skip', 0, a * 2)");
        assertThat(results).containsExactly("0", "2", "0", "!\"x2\" is not a number", "6");
    }

    @Test
    void aParameterIsAValueAndNeverCode() {
        Trial trial = new Trial().cells("name", "x", "' or true or '").parameter("who", "' or true or '");
        assertThat(trial.all("name = :who")).containsExactly("false", "true");
    }

    @Test
    void typedIntegersStayIntegers() {
        Trial trial = new Trial().typed("n", Type.INTEGER, 7L).cells("other", "x");
        assertThat(trial.bind("round(abs(n) * 2 + 1)").type()).isEqualTo(Type.INTEGER);
        assertThat(trial.bind("n / 2").type()).isEqualTo(Type.DECIMAL);
        assertThat(trial.bind("n + 1").columns()).containsExactly(0);
    }
}
