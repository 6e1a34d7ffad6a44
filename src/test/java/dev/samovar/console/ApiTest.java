package dev.samovar.console;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.samovar.testing.Serving;
import dev.samovar.testing.TestProject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The API as another scheduler uses it, and what the editor is told. */
class ApiTest {
    private static final String ROUTE = "routes/a.yaml";
    private static final String FROM = "from: {csv: data-in/a.csv}\nsteps:\n";

    private TestProject files;
    private TestConsole console;

    @BeforeEach
    void start(@TempDir Path folder) {
        files = new TestProject(folder).write("data-in/a.csv", "id,age,tags\n1,30,a;b\n2,,c\n2,,c\n3,50,d\n");
        console = new TestConsole(files);
    }

    @AfterEach
    void stop() {
        console.close();
    }

    @Test
    void startsARunWithParametersAndWaitsForIt() throws Exception {
        files.write(ROUTE, "params: {least: 0}\n" + FROM + "  - filter: age > :least\nto: {csv: data-out/a.csv}\n");
        String id = console.post("/api/runs", Map.of("route", ROUTE, "parameters", Map.of("least", "40")))
                .json()
                .get("id")
                .asText();
        JsonNode run = console.get("/api/runs/" + id + "?wait=60").json();

        assertThat(run.get("status").asText()).isEqualTo("done");
        assertThat(files.read("data-out/a.csv")).isEqualTo("id,age,tags\n3,50,d\n");
        assertThat(console.get("/api/runs?route=" + ROUTE).json()).containsExactly(run);
        console.post("/api/runs", Map.of("route", ROUTE, "parameters", Map.of("lest", "1")))
                .refused(400, "no parameter");
        console.post("/api/runs", Map.of("route", "routes/b.yaml")).refused(404, "no route");
        console.send("POST", "/api/runs", "{").refused(400, "JSON");
    }

    @Test
    void showsAndCancelsAJobThatIsUnderWay() throws Exception {
        files.write(ROUTE, "tasks:\n  - wait-for: {file: data-in/never.csv, within: 1h}\n");
        String id = console.post("/api/runs", Map.of("route", ROUTE))
                .json()
                .get("id")
                .asText();
        assertThat(entry().get("running").isObject()).isTrue();

        console.post("/api/cancel", Map.of("route", ROUTE)).json();
        assertThat(console.get("/api/runs/" + id + "?wait=60")
                        .json()
                        .get("error")
                        .asText())
                .contains("cancelled");
        assertThat(entry().get("running").isNull()).isTrue();
    }

    @Test
    void aPausedRouteHasNoNextFiring() throws Exception {
        files.write("samovar.yaml", "timezone: UTC\n");
        console.close();
        console = new TestConsole(files.write(ROUTE, "trigger: {cron: '0 0 29 2 *'}\nfrom: {generate: 1}\n"));
        assertThat(entry().get("next").asText()).endsWith("-02-29T00:00:00Z");
        console.post("/api/pause", Map.of("route", ROUTE, "paused", true)).json();
        assertThat(entry().get("next").isNull()).isTrue();
    }

    @Test
    void retriesAWatchedFileThatFailed() throws Exception {
        files.write("data-in/inbox/b.csv", "n\nx\n");
        console.save(
                        ROUTE,
                        "trigger: {settle: 1ms}\nfrom: {csv: data-in/inbox/*.csv}\nsteps:\n  - cast: {n: integer}\nto: {csv: data-out/b.csv}\n")
                .json();
        Serving.until(() -> Files.exists(files.path("data-in/inbox/failed/b.csv.error.txt")));
        files.write("data-in/inbox/failed/b.csv", "n\n7\n");

        console.post("/api/runs/" + entry().at("/recent/0/id").asText() + "/retry?wait=60", Map.of())
                .json();
        Serving.until(() -> Files.exists(files.path("data-out/b.csv")));
        assertThat(files.read("data-out/b.csv")).isEqualTo("n\n7\n");
    }

    private JsonNode entry() throws Exception {
        return console.get("/api/routes").json().at("/routes/0");
    }

    @Test
    void takesAFreePortOnlyIfNoneWasAskedFor(@TempDir Path other) {
        TestProject second = new TestProject(other);
        try (TestConsole one = new TestConsole(files, null);
                TestConsole two = new TestConsole(second, null)) {
            assertThat(one.address().getPort()).isNotEqualTo(two.address().getPort());
        }
        second.samovar("serve", "--port", String.valueOf(console.address().getPort()))
                .failed(1, "cannot listen on 127.0.0.1");
    }

    @Test
    void savingKeepsLineEndsAndSparesAFileThatChanged() throws Exception {
        files.write(ROUTE, "\uFEFF# A\r\nfrom: {generate: 1}\r\n");
        JsonNode opened = console.get("/api/route?path=" + ROUTE).json();
        console.save(ROUTE, opened.get("text").asText().replace("1", "2")).json();
        assertThat(files.read(ROUTE)).isEqualTo("\uFEFF# A\r\nfrom: {generate: 2}\r\n");

        console.send("PUT", "/api/route", opened.toString()).refused(409, "changed on disk");
        console.save(ROUTE, "from: [").refused(422, ROUTE + ":1");
        assertThat(files.read(ROUTE)).contains("generate: 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            dedup: all                                | 2 kept, 3 kept, 4 dropped, 5 kept
            fill: {age: {stat: median}}               | 2 kept, 3 changed, 4 changed, 5 kept
            limit: 1                                  | 2 kept, 3 dropped, 4 dropped, 5 dropped
            sort: [age desc]                          | 5 kept, 2 kept, 3 kept, 4 kept
            rename: {age: years}                      | 2 kept, 3 kept, 4 kept, 5 kept
            'explode: {column: tags, separator: ";", into: tag}' | 2 kept, 2 kept, 3 kept, 4 kept, 5 kept
            'group: {by: id, compute: {n: count(*)}}' | ''
            """)
    void marksWhatAStepDid(String step, String marks) throws Exception {
        List<String> found = new ArrayList<>();
        console.preview(ROUTE, FROM + "  - " + step + "\n", 0)
                .at("/changes/rows")
                .forEach(row ->
                        found.add(row.get("line") + " " + row.get("state").asText()));
        assertThat(String.join(", ", found)).isEqualTo(marks);
    }

    @Test
    void showsTheRowsBeforeAMistakeAndAroundABadRow() throws Exception {
        JsonNode mistaken = console.preview(ROUTE, FROM + "  - dedup: all\n  - drop: [agee]\n", 0);
        assertThat(mistaken.at("/problems/0/line").asInt()).isEqualTo(4);
        assertThat(mistaken.at("/after/count").asInt()).isEqualTo(3);

        JsonNode stopped = console.preview(
                ROUTE, FROM + "  - validate: {young: 'nvl(age, 0) < 40'}\nto: {csv: data-out/a.csv}\n", 0);
        assertThat(stopped.at("/problems/0/message").asText()).contains("data-in/a.csv:5");
        assertThat(stopped.at("/stages/1/rejected").asInt()).isEqualTo(1);
        assertThat(files.path("data-out")).doesNotExist();
    }

    @Test
    void aJobsOwnVariablesAndAColumnsNameAreNotTakenForPaths() throws Exception {
        String job =
                "tasks:\n  - set: {query: select 1, into: n}\n  - log: /${n}\n  - file: {make-folder: 'data-out/${n}'}\n";
        assertThat(console.preview(ROUTE, job, -1).get("problems")).isEmpty();
        assertThat(console.preview(ROUTE, FROM + "  - constant: {file: /a}\n", 0)
                        .get("problems"))
                .isEmpty();
    }

    @Test
    void samplesALongInputAndSaysWhichStepsNeedAllOfIt() throws Exception {
        String endless = "from: {generate: 1000000000000}\nsteps:\n  - sequence: {into: n}\n  - sort: [n desc]\n";
        JsonNode preview = console.preview(ROUTE, endless, 1);
        assertThat(preview.get("sample").asInt()).isEqualTo(Trial.SAMPLE_ROWS);
        assertThat(preview.get("stages").findValuesAsText("needsAllRows")).containsExactly("false", "false", "true");
        assertThat(preview.at("/after/rows/0/cells/0").asText()).isEqualTo("10000");
        assertThat(preview.at("/changes/touched")).isEmpty();
    }
}
