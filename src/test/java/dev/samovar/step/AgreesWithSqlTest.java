package dev.samovar.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.RandomTables;
import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each step gives what a query gives on seeded tables {@code a} (its input) and {@code b}, however it is strained. */
class AgreesWithSqlTest {
    private static final String BY_CITY = "cast(city as varbinary)";

    @TempDir
    Path folder;

    static Stream<Arguments> sorts() {
        return Stream.of(
                sort("code", "code nulls last"),
                sort("amount desc, due", "amount desc nulls last, due nulls last"),
                sort("city desc, code nulls first", BY_CITY + " desc nulls last, code nulls first"),
                sort("due desc nulls first, note", "due desc nulls first, cast(note as varbinary) nulls last"));
    }

    private static Arguments sort(String keys, String order) {
        return Arguments.of("sort: [" + keys + "]", "select * from a order by " + order + ", id");
    }

    static Stream<Arguments> duplicates() {
        String query = "select * from a where id in (select %s(id) from a group by %s) order by id";
        return Stream.of(
                Arguments.of("dedup: [code, city]", query.formatted("min", "code, city")),
                Arguments.of("dedup: [note]", query.formatted("min", "note")),
                Arguments.of("dedup: {by: [code], keep: last}", query.formatted("max", "code")));
    }

    static Stream<Arguments> joins() {
        String step = "join: {with: {csv: b.csv}, match: [%s], take: {id: other, note: remark}, type: %s}";
        String pairs = "select a.*, b.id other, b.note remark from a %s join b on %s";
        String onlyTheirs = " union all select null, code, null, null, null, null, id, note from b"
                + " where not exists (select 1 from a where a.code = b.code)";
        String ordered = "select * from (%s) order by id nulls last, other";
        String inner = pairs.formatted("", "a.code = b.code");
        String left = pairs.formatted("left", "a.code = b.code");
        return Stream.of(
                Arguments.of(step.formatted("code", "inner"), ordered.formatted(inner)),
                Arguments.of(step.formatted("code", "right"), ordered.formatted(inner + onlyTheirs)),
                Arguments.of(step.formatted("code", "full"), ordered.formatted(left + onlyTheirs)),
                Arguments.of(
                        step.formatted("city, due", "left"),
                        ordered.formatted(pairs.formatted("left", "a.city = b.city and a.due = b.due"))),
                Arguments.of(
                        "join: {with: {csv: b.csv}, take: {id: other}, type: cross}",
                        "select a.*, b.id other from a, b order by a.id, b.id"));
    }

    static Stream<Arguments> lookups() {
        String step = "lookup: {from: {csv: b.csv}, match: [code], take: {note: remark}, pick: %s}";
        String query = "select a.*, (select note from b where b.code = a.code order by b.id %s limit 1) remark"
                + " from a order by id";
        return Stream.of(
                Arguments.of(step.formatted("first"), query.formatted("asc")),
                Arguments.of(step.formatted("last"), query.formatted("desc")),
                Arguments.of(
                        "lookup: {from: {csv: b.csv, columns: {amount: decimal}}, match: {code: amount},"
                                + " take: {amount: equal}}",
                        "select a.*, (select max(amount) from b where b.amount = a.code) equal from a order by id"));
    }

    static Stream<Arguments> diffs() {
        return Stream.of(Arguments.of("diff: {old: {csv: b.csv}, key: [code], compare: [city], flag: flag}", """
                with fresh as (select *, row_number() over (partition by code order by id) turn from a),
                     stale as (select *, row_number() over (partition by code order by id) turn from b)
                select id, code, city, amount, due, note, flag from (
                  select f.*, case when s.id is null then 'new'
                                   when s.city is distinct from f.city then 'changed' else 'identical' end flag
                  from fresh f left join stale s on s.code is not distinct from f.code and s.turn = f.turn
                  union all
                  select s.*, 'deleted' from stale s
                  left join fresh f on s.code is not distinct from f.code and s.turn = f.turn where f.id is null)
                order by flag = 'deleted', id"""));
    }

    static Stream<Arguments> windows() {
        List<Arguments> cases = new ArrayList<>();
        for (String by : List.of("", "code", "city, due")) {
            String groups = by.isEmpty() ? "" : "partition by " + by;
            String step = "window: {by: [" + by + "], %s}";
            String query = """
                    select *, %s from a
                    window whole as (%s), tied as (whole order by amount desc nulls last), input as (whole order by id),
                           line as (whole order by amount desc nulls last, id)
                    order by id""";
            cases.add(Arguments.of(step.formatted("""
                            order: [amount desc], compute: {n: row_number(), r: rank(), d: dense_rank(),
                              earlier: lag(note), later: 'lead(code, 3, -7)', total: sum(amount), soonest: min(due),
                              head: first(city), tail: last(note)}"""), query.formatted("""
                            row_number() over line n, rank() over tied r, dense_rank() over tied d,
                            lag(note) over line earlier, lead(code, 3, -7) over line later,
                            sum(amount) over line total, min(due) over line soonest, first_value(city) over line head,
                            last_value(note) over (line rows between current row and unbounded following) tail""", groups)));
            cases.add(Arguments.of(step.formatted("""
                            compute: {n: row_number(), size: count(*), notes: count(distinct note),
                              gap: max(amount) - amount}"""), query.formatted("""
                            row_number() over input n, count(*) over whole size, count(distinct note) over whole notes,
                            max(amount) over whole - amount gap""", groups)));
        }
        return cases.stream();
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource({"sorts", "duplicates", "joins", "lookups", "diffs", "windows"})
    void onRandomTables(String step, String query) throws SQLException {
        for (int seed = 0; seed < 3; seed++) {
            compare(step, query, seed, 40, new TestProject(folder).strained());
        }
        int rows = step.contains("cross") ? 150 : 600;
        compare(step, query, 3, rows, new TestProject(folder));
        compare(step, query, 4, rows, new TestProject(folder).batchRows(7).memory(16 << 10));
    }

    private static void compare(String step, String query, int seed, int rows, TestProject project)
            throws SQLException {
        try (RandomTables tables = new RandomTables(31L * step.hashCode() + seed)) {
            String input = tables.table("a", rows);
            project.write("b.csv", tables.table("b", rows));
            assertThat(project.apply(input, step)).as("seed %d", seed).isEqualTo(tables.query(query));
        }
    }
}
