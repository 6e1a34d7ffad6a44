package dev.samovar.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Every type goes from each database to each other and back, in every mode. */
class RoundTripTest {
    private static final String HEADER = "id,words,whole,price,huge,ratio,flag,born,noon,moment,stamp,bytes\n";
    private static final String TYPES =
            "{id: integer, words: text, whole: integer, price: decimal, huge: decimal, ratio: double,"
                    + " flag: boolean, born: date, noon: time, moment: timestamp, stamp: instant, bytes: binary}";
    private static final List<String> SAMPLES = List.of(
            "\"𠮷镕😀 'a' \"\"b\"\"\t\\N\\\r\nc \",9223372036854775807,1.50,12345678901234567890.1234567890,0.1,true,1500-02-28,"
                    + "23:59:59.999999,2021-03-14 02:30:00.123456,2021-11-07 05:30:00.000001Z,a\\b\té",
            "00123,-9223372036854775808,-0.01,0.0000000001,-1.7976931348623157e308,false,9999-12-31,00:00:00,1969-12-31 23:59:59,1960-01-01 00:00:00Z,x",
            ",,,,,,,,,,");
    /** Enough for the bulk paths. */
    private static final int ROWS = 150;

    @TempDir
    Path folder;

    private TestProject project;

    static Stream<Arguments> pairs() {
        List<Product> main = List.of(Product.SQLITE, Product.POSTGRES, Product.MARIADB);
        return Stream.concat(
                main.stream().flatMap(from -> main.stream().map(to -> Arguments.of(from, to))),
                Product.all()
                        .filter(other -> !main.contains(other))
                        .map(other -> Arguments.of(Product.POSTGRES, other)));
    }

    @ParameterizedTest
    @MethodSource("pairs")
    void everyTypeSurvivesEveryMode(Product from, Product to) {
        project = new TestProject(folder);
        from.addTo(project, "a");
        to.addTo(project, "b");

        send(rows(0, ROWS, 0), "mode: append, key: [id]");
        assertReturns(rows(0, ROWS, 0));
        send(rows(100, 100 + ROWS, 1), "mode: upsert");
        assertReturns(rows(0, 100, 0) + rows(100, 100 + ROWS, 1));
        send(rows(0, 100, 2), "mode: update");
        assertReturns(rows(0, 100, 2) + rows(100, 100 + ROWS, 1));
        send(rows(50, 500, 0), "mode: delete");
        assertReturns(rows(0, 50, 2));
        send(rows(7, 12, 0), "mode: replace");
        assertReturns(rows(7, 12, 0));
    }

    private static String rows(int from, int to, int shift) {
        return IntStream.range(from, to)
                .mapToObj(id -> id + "," + SAMPLES.get((id + shift) % SAMPLES.size()) + "\n")
                .collect(Collectors.joining());
    }

    private String typed(String rows) {
        project.write("in.csv", HEADER + rows);
        return "from: {csv: in.csv, columns: " + TYPES + "}\n";
    }

    private void send(String rows, String options) {
        project.run(typed(rows) + "to: {table: t, db: a, mode: replace}").succeeded();
        project.run("from: {table: t, db: a}\nto: {table: t, db: b, " + options + "}")
                .succeeded();
    }

    /** MySQL has neither booleans nor instants, and Oracle no plain dates, so those are declared again. */
    private void assertReturns(String rows) {
        project.run(typed(rows) + "to: {csv: expected.csv}").succeeded();
        project.run("from: {table: t, db: b}\nto: {table: u, db: a, mode: replace}")
                .succeeded();
        project.run("from: {table: u, db: a}\nsteps: [sort: [id]]\nto: {csv: back.csv}")
                .succeeded();
        project.run("from: {csv: back.csv, columns: {flag: boolean, born: date, stamp: instant}}\nto: {csv: out.csv}")
                .succeeded();
        assertThat(project.read("out.csv").substring(HEADER.length()))
                .isEqualTo(project.read("expected.csv").substring(HEADER.length()));
    }
}
