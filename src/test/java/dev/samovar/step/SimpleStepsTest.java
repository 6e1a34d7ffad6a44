package dev.samovar.step;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SimpleStepsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b,c / 1,2,3 | select: [c, A] | c,a / 3,1
            a,b / 1,2 | select: [a, a] | exit 2: "a"
            name,phone / 1,2 | select: [phnoe] | exit 2: Did you mean "phone"?
            c,b,a / 1,2,3 | select: [b, "*"] | b,c,a / 2,1,3
            a,n / x,2 / y,0 | repeat: {times: n, index: i} | a,n,i / x,2,1 / x,2,2
            a,n / x,-1 | repeat: n | exit 1: cannot be repeated
            a,b / x,1 | cast: {b: integer}; set-all: {types: [text], to: upper(value)} | a,b / X,1
            a,b / x,1 | set-all: value + 1 | exit 1: column "a"
            a / 1 / 2 / 3 / 4 | distribute: [second, third] | a / 1 / 4
            a / 1 | todo: ask Ada | exit 2: ask Ada
            a,b / -2.9,2024-03-01 later | cast: {a: {type: integer, cut: true}, b: {type: date, format: yyyy-MM-dd, cut: true}} | a,b / -2,2024-03-01
            k,n / a,1 / a,2 / b,3 / a,4 | dedup: {by: k, consecutive: true, keep: last} | k,n / a,2 / b,3 / a,4
            k / é / É / b / É | group: {by: k, consecutive: true, ignore: [case], compute: {n: count(*)}} | k,n / É,2 / b,1 / É,1
            n / 1 / 2 / 3 / 4 | group: {compute: {d: "percentile_disc(n, 0.6)", e: "percentile_exc(n, 0.6)"}} | d,e / 3,3
            k / b / C / A | sort: [k nocase desc] | k / C / b / A
            a,b,c / 1,2,3 | drop: [b] | a,c / 1,3
            a,b / 1,2 | drop: [x] | exit 2: there is no column "x"
            a,b / 1,2 | rename: {a: b, b: a} | b,a / 1,2
            a,b / 1,2 | rename: {a: b} | exit 2: two columns named "b"
            a,b / 1,2 | constant: {a: 007, c: No, d: null, e: 1.10} | a,b,c,d,e / 007,2,No,,1.10
            a / x / y / z | sequence: {into: n, start: 10, step: -5} | a,n / x,10 / y,5 / z,0
            a / x / y | sequence: {into: n, start: 9223372036854775807} | exit 1: limit
            """)
    void columns(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            g / Male / male / "" / 男 | map: {column: g, values: {Male: 0, 男: 0}} | g / 0 / male / "" / 0
            g,i / M,1 / ,2 / X,3 | map: {column: g, values: {M: m, null: "?"}, default: other, into: h} | g,i,h / M,1,m / ,2,? / X,3,other
            g,i / M,1 / X,2 | map: {column: g, values: {M: m}, default: null} | g,i / m,1 / ,2
            g / 1.0 / 1 | map: {column: g, values: {1: one}} | g / 1.0 / one
            g / 1.50 | set: {g: g + 0}; map: {column: g, values: {1: a, 2: b, 3: c, 4: d, 5: e, 6: f, 1.50: g}} | g / g
            """)
    void values(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b / 1, / ,2 / " ",3 / 4,5 | drop-missing: all | a,b / 4,5
            a,b / 1, / ,2 / "\u3000",3 | drop-missing: [a] | a,b / 1,
            a / 1 / 2 / 3 | limit: 2 | a / 1 / 2
            a / 1 | limit: 0 | a
            a / 1 / x | set: {a: a + 1}; limit: 1 | a / 2
            a / 1 | limit: -1 | exit 2: limit
            a,b / 1,2 | log: {columns: [b]} | a,b / 1,2
            """)
    void rows(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }

    @Test
    void logShowsTheFirstRowsEvenIfTheyAreEqual() {
        TestProject.Outcome outcome = new TestProject(folder)
                .attempt("a,b\n1,x\n2,x\n3,\n4,y\n", "log: {message: seen, columns: [b], level: warn, rows: 3}");

        outcome.succeeded()
                .says("warn: seen: row 1: b=\"x\"\nwarn: seen: row 2: b=\"x\"\n", "row 3: b=null", "further rows");
    }
}
