package dev.samovar.step;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RepairTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            a,b / 1, / ,x / " ",y | fill: {a: "007", b: 0} | a,b / 1,0 / 007,x / 007,y
            a,b,c / ,,1 | fill: {b: 0, "*": none} | a,b,c / none,0,1
            a,b / 1,x / 2,x / ,x | fill: {a: {stat: mean}} | a,b / 1,x / 2,x / 2,x
            a,b / 1.25,x / 2,x / ,x | fill: {a: {stat: median}} | a,b / 1.25,x / 2,x / 1.63,x
            a,b / 1,x / ,y / ,x / 5, / 0.5,z | fill: {a: {stat: mean, by: b}} | a,b / 1,x / ,y / 1.0,x / 5, / 0.5,z
            a,b / 1,y / 2,x / 3," " / 4," " / 5,x / 6,y | fill: {b: {stat: mode}} | a,b / 1,y / 2,x / 3,y / 4,y / 5,x / 6,y
            a,b / 1,x / 3, / ,y | fill: {"*": {stat: mean}} | a,b / 1,x / 3, / 2,y
            a,b / 1, / 2,x / 3, / 4,y / 5, | fill: {b: {carry: previous}} | a,b / 1, / 2,x / 3,x / 4,y / 5,y
            a,b / 1,x / 2,y / 1, / 3, | fill: {b: {carry: previous, by: a}} | a,b / 1,x / 2,y / 1,x / 3,
            a,b / 1,x / 2,x / ,x | set: {a: cast(a as integer)}; fill: {a: {stat: median}} | a,b / 1,x / 2,x / 2,x
            a,b / 1,x / ,x | set: {a: cast(a as integer)}; fill: {a: none} | a,b / 1,x / none,x
            a,b / 1,x / NA,x / ,x | fill: {a: {stat: mean}} | exit 1: nulls
            a,b / 1,x | fill: {a: {stat: mean, carry: previous}} | exit 2: give one of a value, stat and carry
            """)
    void fill(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            i,v / a,1 / b,2.0 / c, / d,3 / e,3.01 | outliers: {column: v, range: [2, 3]} | i,v / b,2.0 / c, / d,3
            i,v / a,-9 / b,9 | outliers: {column: v, range: [0, null], action: clear} | i,v / a, / b,9
            v / 1 / 5.50 / 99 | outliers: {column: v, range: [2, 7.5], action: clip} | v / 2 / 5.50 / 7.5
            i,v / a,1 / b,2 / c, / d,99.5 | outliers: {column: v, range: [0, 9], action: mean} | i,v / a,1 / b,2 / c, / d,1.5
            v / 1 / 2 / 9 / 99 | outliers: {column: v, range: [0, 9], action: median} | v / 1 / 2 / 9 / 2
            v / 1 / 2 / 3 / 4 / 7 | outliers: {column: v, method: iqr} | v / 1 / 2 / 3 / 4 / 7
            v / 1 / 2 / 3 / 4 / 7.1 | outliers: {column: v, method: iqr} | v / 1 / 2 / 3 / 4
            v / 1 / 2 / 3 / 5 / 99 | outliers: {column: v, method: iqr, action: clip} | v / 1 / 2 / 3 / 5 / 10
            v / 0.1 / 0.2 / 0.3 | outliers: {column: v, method: zscore, factor: 1} | v / 0.1 / 0.2 / 0.3
            v / 0.1 / 0.2 / 0.3 | outliers: {column: v, method: zscore, factor: 0.9} | v / 0.2
            v / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 1 / 9 | outliers: {column: v, method: zscore}; group: {compute: {n: count(*)}} | n / 10
            v / 5 | outliers: {column: v, method: zscore} | v / 5
            k,v / a,1 / b,7 / a,50 / b,50 | outliers: {column: v, range: [0, 9], by: k, action: mean} | k,v / a,1 / b,7 / a,1 / b,7
            v / 1 / NA | outliers: {column: v, range: [0, 9]} | exit 1: nulls
            v / 1 | outliers: {column: v, range: [9, 0]} | exit 2: the lesser first
            v / 1 | outliers: {column: v, range: [0, 9], method: iqr} | exit 2: Give one or the other
            """)
    void outliers(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }
}
