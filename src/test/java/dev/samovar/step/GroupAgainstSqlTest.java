package dev.samovar.step;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.RandomTables;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;
import org.apache.commons.io.file.PathUtils;

/** The steps that gather groups give what a database gives, however the rows are batched and wherever they are kept. */
class GroupAgainstSqlTest {
    private static final List<String> KEYS = List.of("code", "city", "city, due", "note", "id");

    /** An expression of ours, and the same in H2. */
    private static final Map<String, String> AGGREGATES = new TreeMap<>(Map.ofEntries(
            Map.entry("count(*)", "count(*)"),
            Map.entry("count(amount)", "count(amount)"),
            Map.entry("count(distinct city)", "count(distinct city)"),
            Map.entry("sum(amount)", "sum(amount)"),
            Map.entry("sum(distinct code)", "sum(distinct code)"),
            Map.entry("sum(amount * code) - max(id)", "sum(amount * code) - max(id)"),
            Map.entry("round(avg(amount), 3)", "cast(avg(amount) as decimal(20, 3))"),
            Map.entry("min(amount)", "min(amount)"),
            Map.entry("max(due)", "max(due)"),
            Map.entry("max(city)", "utf8tostring(max(stringtoutf8(city)))"),
            Map.entry("round(median(amount) * 1000)", "cast(median(amount) * 1000 as bigint)"),
            Map.entry(
                    "round(percentile(code, 0.9) * 10)",
                    "cast(percentile_cont(0.9) within group (order by code) * 10 as bigint)"),
            Map.entry("floor(stddev(code) + 0.123)", "cast(floor(stddev_samp(code) + 0.123) as bigint)"),
            Map.entry("first(note)", "(array_agg(note order by id))[1]"),
            Map.entry("last(due)", "(array_agg(due order by id desc))[1]"),
            Map.entry("string_agg(city, '/')", "listagg(city, '/') within group (order by id)")));

    private Path folder;

    @BeforeTry
    void makeFolder() throws IOException {
        folder = Files.createTempDirectory("samovar");
    }

    @AfterTry
    void deleteFolder() throws IOException {
        PathUtils.deleteDirectory(folder);
    }

    @Property(tries = 25, seed = "1")
    void group(@ForAll long seed) throws SQLException {
        try (RandomTables tables = new RandomTables(seed)) {
            String csv = tables.table("t", 150);
            String key = tables.oneOf(KEYS);
            StringBuilder ours = new StringBuilder();
            StringBuilder theirs = new StringBuilder();
            for (int i = 0; i < 5; i++) {
                String aggregate = tables.oneOf(List.copyOf(AGGREGATES.keySet()));
                ours.append("c").append(i).append(": \"").append(aggregate).append("\", ");
                theirs.append(", ")
                        .append(AGGREGATES.get(aggregate))
                        .append(" as c")
                        .append(i);
            }
            String expected = tables.query("select " + key + theirs + " from t group by " + key + " order by min(id)");
            assertGives(expected, csv, "group: {by: [" + key + "], compute: {" + ours + "}}");
        }
    }

    @Property(tries = 8, seed = "2")
    void fill(@ForAll long seed) throws SQLException {
        try (RandomTables tables = new RandomTables(seed)) {
            String csv = tables.table("t", 150);
            String key = tables.oneOf(List.of("code", "city", "note"));
            String expected = tables.query("""
                    select id, coalesce(amount, cast(median(amount) over (partition by KEY) as decimal(12, 2))) as amount,
                      last_value(due) ignore nulls over (partition by KEY order by id) as due
                    from t order by id""".replace("KEY", key));
            assertGives(
                    expected,
                    csv,
                    "fill: {amount: {stat: median, by: [KEY]}, due: {carry: previous, by: [KEY]}}".replace("KEY", key),
                    "select: [id, amount, due]");
        }
    }

    @Property(tries = 8, seed = "3")
    void outliers(@ForAll long seed) throws SQLException {
        try (RandomTables tables = new RandomTables(seed)) {
            String csv = tables.table("t", 150);
            String key = tables.oneOf(List.of("city", "due"));
            String expected = tables.query("""
                    select id from (select id, code,
                      percentile_cont(0.25) within group (order by code) over (partition by KEY) as low,
                      percentile_cont(0.75) within group (order by code) over (partition by KEY) as high from t)
                    where code is null or code between low - 1.5 * (high - low) and high + 1.5 * (high - low)
                    order by id""".replace("KEY", key));
            assertGives(expected, csv, "outliers: {column: code, method: iqr, by: [" + key + "]}", "select: [id]");
        }
    }

    private void assertGives(String expected, String csv, String... steps) {
        assertThat(new TestProject(folder).apply(csv, steps)).as(steps[0]).isEqualTo(expected);
        assertThat(new TestProject(folder).batchRows(1).apply(csv, steps))
                .as(steps[0])
                .isEqualTo(expected);
        assertThat(new TestProject(folder).strained().apply(csv, steps))
                .as(steps[0])
                .isEqualTo(expected);
    }
}
