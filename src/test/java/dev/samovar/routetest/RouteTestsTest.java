package dev.samovar.routetest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.w3c.dom.Element;

class RouteTestsTest {
    private static final String COPY = "from: {csv: in.csv}\nto: {csv: out.csv}";

    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void makeProject() {
        project = new TestProject(folder);
    }

    private TestProject.Outcome test(String route, String tests) {
        return project.write("routes/r.yaml", route)
                .write("routes/r.test.yaml", tests)
                .samovar("test");
    }

    private List<Path> files() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.sorted().toList();
        }
    }

    @Test
    void aTestTouchesNoTargetConnectionOrState() throws IOException {
        project.write("samovar.yaml", "connections: {shop: {url: 'jdbc:sqlite:shop.db', password: '${env:SECRET}'}}")
                .write("routes/r.yaml", """
                        from: {table: sales.orders, db: shop, incremental: id}
                        steps:
                          - dedup: {by: [code], remember: true}
                          - lookup: {from: {table: cities, db: shop}, match: {code: code}, take: [city]}
                          - query: {db: shop, sql: "select max(rate) as rate from rates where since <= :id"}
                          - validate: {known: city is not null}
                        to:
                          - {table: out, db: shop, mode: update, key: [id]}
                          - {csv: data-out/out.csv, append: true}
                          - {camel: "file:sent", format: csv}
                        on-error: {reject: data-out/rejects.csv}
                        """)
                .write("routes/r.test.yaml", """
                        one: &test
                          given:
                            from: [{id: 1, code: "007"}, {id: 2, code: "007"}, {id: 3, code: x}]
                            cities: [{code: "007", city: 北京}]
                            rates: [{since: 0, rate: 1.50}, {since: 2, rate: 9.00}]
                          expect:
                            out: [{id: 1, code: "007", city: 北京, rate: 1.5}]
                            dedup: "id,code\\n1,007\\n3,x"
                          rejects: [{step: validate, line: 3}]
                          counts: {validate: {in: 2, rejected: 1}, to table: {out: 1}}
                        again: *test
                        """);
        List<Path> before = files();
        project.samovar("test").succeeded().says("2 of 2 tests passed");
        project.strained()
                .samovar("test", "routes/r.yaml", "--only", "again")
                .succeeded()
                .says("1 of 1 test passed");
        assertThat(files()).isEqualTo(before);
    }

    @Test
    void textAndFilesAreReadAsTheRouteReadsThem() {
        project.write("samovar.yaml", "timezone: Asia/Shanghai\nencoding: GBK")
                .write("samples/may.txt", "名;n\n乙;NA\n".getBytes(Charset.forName("GBK")));
        test("""
                trigger: watch
                params: {least: null}
                from: {csv: in/*.txt, delimiter: ";", nulls: [NA], columns: {n: integer}}
                steps:
                  - set: {n: "nvl(n, :least)", at: now()}
                  - constant: {file: "${file.stem}", by: "${env:USER}"}
                to: {excel: "${file.stem}.xlsx"}
                """, """
                text:
                  given: {from: "名;n\\n甲;007"}
                  params: {least: 1}
                  env: {USER: ada}
                  now: 2024-05-01 10:00:00
                  file-name: april.txt
                  expect: {to: "名,n,at,file,by\\n甲,7,2024-05-01 10:00:00,april,ada"}
                file:
                  given: {in/*.txt: {file: samples/may.txt}}
                  params: {least: 1}
                  expect: {to: {rows: [{名: 乙, n: 1}], more-columns: true}}
                rows get the declared types:
                  given: {from: [{n: x}]}
                  params: {least: 1}
                  error: is not an integer
                """).succeeded();
    }

    @Test
    void queriesAndEndpointsAreGivenTheirRows() {
        test("""
                flows:
                  a: {from: {query: "select top 1 x from nowhere"}}
                  b: {from: {camel: "file:remote?fileName=x.json"}, steps: [union: {stream: a}, filter: {where: x > 1, else: small}]}
                """, """
                given:
                  given: {a: [{x: 1}], b: '[{"x": 3}, {"x": 2}]'}
                  expect: {b: {text: "x\\n2\\n3", any-order: true}, small: [{x: 1}]}
                not given:
                  given: {a: [{x: 1}]}
                  error: a test calls no endpoint
                """).succeeded();
    }

    @Test
    void aFailureShowsADiffAndIsReported() throws Exception {
        project.write("routes/r.yaml", COPY).write("routes/r.test.yaml", """
                rows <differ>:
                  given: {from: "a,b\\n1,x\\n2,x\\n3,x\\n4,x\\n5,\\u0001\\n6,x"}
                  expect:
                    to: "a,b\\n1,x\\n2,x\\n3,x\\n4,x\\n5,y\\n6,x\\n7,x"
                  counts: {to csv: {out: 7}}
                columns differ:
                  given: {from: "a,b\\n1,2"}
                  expect: {to: "b,a\\n2,1"}
                no error:
                  given: {from: "a\\n1"}
                  error: boom
                nothing comes:
                  given: {from: a}
                  expect: {to: []}
                """);
        project.samovar("test", "--junit", "reports/junit.xml")
                .failed(
                        1,
                        "routes/r.test.yaml:4: to: the rows differ (- 7 expected, + 6 found), first at row 5.",
                        "        3,x\n        4,x\n      - 5,y\n      + 5,",
                        "        6,x\n      - 7,x\n",
                        "to csv: out is 6, and not 7.",
                        "the columns differ.\n      - b,a\n      + a,b",
                        "should fail with \"boom\", but it succeeded",
                        "1 of 4 tests passed");
        Element report = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(project.path("reports/junit.xml").toFile())
                .getDocumentElement();
        assertThat(report.getAttribute("tests") + report.getAttribute("failures"))
                .isEqualTo("43");
        assertThat(report.getElementsByTagName("failure").item(0).getTextContent())
                .contains("- 5,y");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            t: {given: {from: a}}                                  | the test expects nothing
            t: {given: {form: a}, expect: {to: []}}                | Did you mean "from"
            t: {given: {from: a}, expect: {ou.csv: []}}            | Did you mean "out.csv"
            t: {given: {from: a}, expects: {to: []}}               | Did you mean "expect"
            t: {given: {from: a}, counts: {dedup: {in: 1}}}        | the route has no "dedup"
            t: {given: {from: a}, rejects: []}                     | sets no rows aside
            t: {given: {from: {file: no.csv}}, error: no.csv}      | there is no file no.csv
            t: {given: {from: a}, params: {p: 1}, error: x}        | no parameter "p"
            t: {given: {from: a}, now: soon, error: x}             | now:
            '[]'                                                   | not a file of tests
            """)
    void aMistakeInATestIsNamed(String tests, String message) {
        test(COPY, tests).failed(2, "routes/r.test.yaml:1", message);
    }

    @Test
    void missingThingsAreNamed() {
        project.write("routes/r.yaml", COPY).samovar("test").failed(2, "there are no tests");
        test("from: {table: t}", "t: {expect: {to: []}}").failed(2, "the table \"t\"", "given");
        project.write("x.test.yaml", "t: {error: x}")
                .samovar("test", "x.test.yaml")
                .failed(2, "no route beside it");
    }
}
