package dev.samovar.step;

import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k,v / b,1 / a,2.50 / b,3.5 / ,4 / ,5 | group: {by: k, compute: {s: sum(v), n: count(*)}} | k,s,n / b,4.5,2 / a,2.50,1 / ,9,2
            k,v / a, / b,1 | group: {by: k, compute: {s: sum(v), n: count(v), m: median(v), x: max(v)}} | k,s,n,m,x / a,,0,, / b,1,1,1,1
            k,v | group: {compute: {n: count(*), s: sum(v), m: median(v), x: min(v)}} | n,s,m,x / 0,,,
            k,v | group: {by: k, compute: {n: count(*)}} | k,n
            k,v / 1.1,a / 1.10,a / 1.1,b | group: {by: [k]} | k / 1.1 / 1.10
            v / 1 / 1 / 2 | group: {compute: {a: avg(v), d: avg(distinct v)}} | a,d / 1.3333333333,1.5
            v / 1.50 / 2.50 | group: {compute: {a: avg(v), m: median(v)}} | a,m / 2.00,2.00
            k,v / a,1 / a,2 / a,3.5 / b,7 | group: {by: k, compute: {m: median(v)}} | k,m / a,2.0 / b,7
            v / 900000000000000000 / 0.25 / 1 / 2 | group: {compute: {m: median(v), p: "percentile(v, 1)"}} | m,p / 1.50,900000000000000000.00
            v / 4 / 1 / 3 / 2 | group: {compute: {m: median(v), p: "percentile(v, 0.25)", q: "percentile(v, 1)"}} | m,p,q / 2.5,1.75,4
            v / 2 / 4 / 4 / 4 / 5 / 5 / 7 / 9 | group: {compute: {d: stddev_pop(v), v: var_pop(v)}} | d,v / 2,4
            k,v / a,1 / a,3 / a,5 / b,7 | group: {by: k, compute: {d: stddev(v), v: variance(v)}} | k,d,v / a,2,4 / b,,
            v / b / a / a / b / c | group: {compute: {m: mode(v), s: "string_agg(distinct v, '+')"}} | m,s / b,b+a+c
            k,v / a, / a,1 / a, | group: {compute: {f: first(v), l: last(v), a: any_value(v)}} | f,l,a / ,,1
            v / 9 / 10 / 007 | group: {compute: {a: min(v), b: max(v)}} | a,b / 007,10
            v / 2021/10/1 / 2021/9/30 | group: {compute: {a: min(v), b: max(v)}} | a,b / 2021/9/30,2021/10/1
            v / x / 10 / y | group: {compute: {a: min(v), b: max(v)}} | a,b / 10,y
            v / 9223372036854775807 / 9223372036854775807 / 0.5 | group: {compute: {s: sum(v)}} | s / 18446744073709551614.5
            p,q / 1.5,2 / 2,3 | group: {compute: {t: sum(p * q), each: t / count(*), big: sum(case when q > 2 then 1 else 0 end)}} | t,each,big / 9.0,4.5,1
            k,v / a,1 / a,2 | group: {by: k, compute: {v: sum(v), label: upper(k), top: MAX(v)}} | k,v,label,top / a,3,A,2
            """)
    void aggregates(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            v / 1 / NA / 2 | group: {compute: {s: sum(v)}} | exit 1: in.csv:3: column "v": "NA" is not a number
            v / 1 / NA / 2 | group: {compute: {s: max(v)}} | exit 1: nulls
            k,v / a,9223372036854775807 / a,1 | group: {by: k, compute: {s: sum(cast(v as integer))}} | exit 1: group "a": sum: "9223372036854775808" is past the limit
            k,v / a,1 | group: {by: k, compute: {s: v + 1}} | exit 2: "v" can have many values in a group
            k,v / a,1 | group: {by: k, compute: {K: sum(v)}} | exit 2: two columns named "K"
            k,v / a,1 | group: {by: k, compute: {s: sum(w)}} | exit 2: there is no column "w"
            k,v / a,1 | group: {by: k, compute: {s: sum(*)}} | exit 2: sum(column)
            k,v / a,1 | group: {by: k, compute: {s: sum(max(v))}} | exit 2: max cannot be used inside sum
            k,v / a,1 | group: {by: k, compute: {s: "percentile(v, 90)"}} | exit 2: from 0 to 1
            k,v / a,1 | group: {by: k, compute: {s: sum(today())}} | exit 2: sum needs numbers
            """)
    void refusals(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            w,d,h / a,mon,1 / b,tue,2 / a,tue,03 | pivot: {by: w, key: d, value: h} | w,mon,tue / a,1,03 / b,,2
            w,d,h / a,mon,1 / ,,2 | pivot: {key: d, value: h} | w,mon,null / a,1, / ,,2
            w,d,h | pivot: {key: d, value: h, into: {mon: M}} | w,M
            w,d,h / a,sat,1 / a,sun,2.5 / b,mon,4 | pivot: {key: d, value: h, into: {mon: M, sat: W, sun: W}, aggregate: sum} | w,M,W / a,,3.5 / b,4,
            w,d,h / a,x,1 / a,x,2 / b,y,4 | pivot: {key: d, value: h, aggregate: count} | w,x,y / a,2,0 / b,0,1
            w,d,h / a,x,9 / a,x,10 | pivot: {key: d, value: h, aggregate: max} | w,x / a,10
            w,d,h / a,mon,1 / a,mon,2 | pivot: {key: d, value: h} | exit 1: the group "a" has a second value for "mon"
            w,d,h / a,fri,1 | pivot: {key: d, value: h, into: {mon: M}} | exit 1: in.csv:2: column "d": "fri" is not listed
            """)
    void pivot(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            k,v / 1,a / 2,b / 1, / 1,c | flatten: {by: k, column: v, into: [x, y, z]} | k,x,y,z / 1,a,,c / 2,b,,
            k,v / 1,a / 1,b | flatten: {by: k, column: v, into: [x]} | exit 1: the group "1" has more than the 1 value
            k,v / 1,a | flatten: {column: v, into: [k]} | exit 2: two columns named "k"
            """)
    void flatten(String input, String steps, String outcome) {
        StepTable.check(folder, input, steps, outcome);
    }
}
