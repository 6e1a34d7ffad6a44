package dev.samovar.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.CasesTest;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Spark gives what the local engine gives, with even the smallest input cut into several partitions. */
class BothEnginesIT {
    private static JavaSparkContext spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start() {
        spark = new JavaSparkContext(new SparkConf()
                .setMaster("local[2]")
                .setAppName("both engines")
                .set("spark.ui.enabled", "false")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.samovar.minPartitionBytes", "1"));
    }

    @AfterAll
    static void stop() {
        spark.close();
    }

    @TestFactory
    Stream<DynamicTest> cases() throws IOException {
        return CasesTest.all(folder, ", on Spark", project -> project.strained().onSpark());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{filter: age > 40}, {explode: {column: tags, separator: ;, index: n}}, {sequence: {into: no}}",
                "{cast: {day: date}}, {dedup: {by: [city, day], ignore: [case]}}, {log: {rows: 2}}",
                "{dedup: {by: [id], keep: last}}, {sequence: {into: no}}, {sort: [city desc]}",
                "{sort: [age desc, day]}, {dedup: [id]}",
                "{fill: {pay: {stat: mean, by: [city]}}}, {fill: {pay: {stat: median}, age: {stat: median}}}",
                "{fill: {age: {carry: previous}}}, {fill: {pay: {carry: previous, by: [city]}}}",
                "{outliers: {column: pay, by: [city], action: clip}}, {outliers: {column: pay, action: median}}",
                "{group: {by: [id], compute: {m: median(pay), top: max(age), all: 'string_agg(tags)', f: first(city)}}}",
                "{group: {compute: {n: count(*), top: max(age)}}}",
                "{window: {by: [id], order: [age], compute: {r: rank(), before: lag(pay)}}}",
                "{pivot: {by: [id], key: tags, value: pay, into: {a: one, a;b: two}, aggregate: sum}}",
                "{join: {with: {csv: teams.csv}, match: [id], type: full}}",
                "{cast: {id: integer}}, {lookup: {from: {csv: teams.csv}, match: [id]}}",
                "{diff: {old: {csv: teams.csv}, key: [id]}}",
                "{union: {with: [{csv: teams.csv}], ragged: true}}, {sequence: {into: no}}"
            })
    void stepsGiveTheSameRowsCountsAndRejects(String steps) {
        String route = "{from: {csv: people.csv, origin: {line: line}}, steps: [" + steps
                + "], to: {csv: out.csv}, on-error: {reject: bad.csv}}";
        assertSame(route, "out.csv", "bad.csv");
    }

    @Test
    void branchesAndTargetsOfEveryKind() {
        assertSame("""
                flows:
                  first:
                    from: {csv: people.csv}
                    steps:
                      - {cast: {age: integer}, on-error: {stream: bad, reason: why}}
                      - dedup: {by: [id], else: again}
                      - distribute: [second]
                    to: [{json: first.json}, {csv: first.csv, encoding: UTF-16LE}]
                  rest: {from: {stream: again}, steps: [{union: [{stream: second}]}], to: {csv: rest.csv}}
                  wrong: {from: {stream: bad}, to: {csv: wrong.csv}}
                """, "first.json", "first.csv", "rest.csv", "wrong.csv");
    }

    private void assertSame(String route, String... files) {
        TestProject local = withPeople("local");
        TestProject cluster = withPeople("spark").onSpark();
        assertThat(counts(cluster.run(route))).isEqualTo(counts(local.run(route)));
        for (String file : files) {
            assertThat(cluster.path(file)).hasSameBinaryContentAs(local.path(file));
        }
    }

    private TestProject withPeople(String name) {
        return new TestProject(folder.resolve(name))
                .write("people.csv", Messy.people(600))
                .write("teams.csv", Messy.teams(240));
    }

    static List<String> counts(TestProject.Outcome outcome) {
        return outcome.succeeded()
                .err()
                .lines()
                .filter(line -> !line.matches("route.yaml.*|  wrote .*"))
                .toList();
    }

    @Test
    void theFirstBadRowIsNamedWithItsFileAndLine() {
        String route = "{from: {csv: people.csv, columns: {age: integer}}, to: {csv: out.csv}}";
        TestProject cluster = withPeople("spark").onSpark();
        assertThat(cluster.run(route).failed(1, "people.csv:", "\"n/a\"").err())
                .isEqualTo(withPeople("local").run(route).err());
        assertThat(cluster.path("").toFile().list()).containsOnly("people.csv", "teams.csv", "route.yaml", ".samovar");
    }

    @Test
    void aQuoteThatIsNeverClosedIsNamedAsItIsLocally() {
        String csv = "a,b\n" + "1,x\n".repeat(50) + "2,\"y\n" + "3,z\n".repeat(50);
        new TestProject(folder).onSpark().attempt(csv).failed(1, "in.csv:52", "is not closed");
    }

    @Test
    void aRecordThatSpansPartitionsStaysWhole() {
        String csv = "a,b\n1,\"" + "2,x\n".repeat(200) + "\"\n3,y\n";
        assertThat(new TestProject(folder).onSpark().apply(csv)).isEqualTo(csv);
    }

    @Test
    void randomValuesAreTheSameForEveryReaderAndDifferBetweenRows() {
        TestProject project = withPeople("spark").onSpark();
        project.run(
                        "{from: {csv: teams.csv}, steps: [{set: {u: uuid()}}, {select: [u]}], to: [{csv: a.csv}, {csv: b.csv}]}")
                .succeeded();
        assertThat(project.read("a.csv")).isEqualTo(project.read("b.csv"));
        assertThat(project.read("a.csv").lines()).hasSize(241).doesNotHaveDuplicates();
    }

    @Test
    void partsReplaceThoseOfTheRunBeforeAndReadBackInOrder() {
        TestProject project = withPeople("spark").onSpark();
        project.write("out/part-00077.parquet", "of an earlier run");
        project.run("{from: {csv: teams.csv, columns: {id: integer, team: text}}, to: {parquet: out, parts: true}}")
                .succeeded();
        assertThat(project.path("out").toFile().list()).hasSize(4).contains("part-00003.parquet");
        project.run("{from: {parquet: out}, to: {csv: back.csv}}").succeeded();
        assertThat(project.read("back.csv")).isEqualTo(project.read("teams.csv"));
    }

    @Test
    void partsNeverReplaceAFolderWithOtherFiles() {
        TestProject project = withPeople("spark").onSpark().write("out/notes.txt", "mine");
        project.run("{from: {csv: teams.csv}, to: {csv: out, parts: true}}").failed(1, "also holds \"notes.txt\"");
        assertThat(project.read("out/notes.txt")).isEqualTo("mine");
    }

    @Test
    void checkNamesWhatStaysOnTheDriverAndWhatIsRefused() {
        TestProject project = withPeople("spark");
        project.write("a.yaml", "from: {csv: teams.csv}\nsteps:\n  - dedup: {by: [id], remember: true}\n")
                .samovar("check", "a.yaml", "--engine", "spark")
                .succeeded()
                .says("a.yaml:3: dedup runs on the driver");
        project.write("b.yaml", "from: {csv: teams.csv}\nsteps:\n  - query: {sql: select 1 as one}\n")
                .samovar("check", "b.yaml", "--engine", "spark", "--offline")
                .failed(2, "b.yaml:3: query: this step cannot be distributed");
    }
}
