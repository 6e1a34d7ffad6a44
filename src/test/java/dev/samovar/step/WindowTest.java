package dev.samovar.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowTest {
    private static final String INPUT = "组,n\n甲,007\n乙,2\n甲,1.50\n";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            compute: {v: "lag(n, 0)"} => 007|2|1.50
            compute: {v: "lead(n, 999999999999, 'none')"} => none|none|none
            by: [组], compute: {v: "lag(n * 2, 1, n)"} => 007|2|14
            by: [组], compute: {v: "lead(n, 1, null) is null"} => false|true|true
            order: [n], compute: {v: first_value(n)} => 1.50|1.50|1.50
            order: [n], compute: {v: "string_agg(组, '+')"} => 甲+乙+甲|甲+乙|甲
            order: [组], collate: zh, compute: {v: dense_rank()} => 1|2|1
            running: true, compute: {v: avg(n)} => 7|4.5|3.50
            compute: {n: row_number(), v: n + max(n)} => 8|9|10
            """)
    void givesEachRowItsValue(String options, String values) {
        for (TestProject project : List.of(new TestProject(folder), new TestProject(folder).strained())) {
            assertThat(project.apply(INPUT, "window: {" + options + "}", "select: [v]"))
                    .isEqualTo("v\n" + values.replace('|', '\n') + "\n");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiterString = " => ", quoteCharacter = '~', textBlock = """
            compute: {v: rank()} => rank needs an order
            order: [n], compute: {v: rank(n)} => rank takes no arguments
            compute: {v: lag()} => has the wrong arguments
            compute: {v: "lag(n, -1)"} => "-1" is not a number of rows
            compute: {v: "lag(n, n)"} => must be the same for every row
            order: [n], compute: {v: median(n)} => running: false
            compute: {v: sum(lag(n))} => lag cannot be used inside sum
            order: [m desc], compute: {v: row_number()} => there is no column "m"
            compute: {v: "sum(n) over (order by n)"} => over
            """)
    void aMistakeIsNamed(String options, String message) {
        new TestProject(folder).attempt(INPUT, "window: {" + options + "}").failed(2, "route.yaml:3", message);
    }
}
