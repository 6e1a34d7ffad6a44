package dev.samovar.camel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.engine.Request;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlainRoutesTest {
    private static final String PLAIN = """
            - from:
                uri: "file:{{project}}/inbox?initialDelay=0"
                steps:
                  - setHeader: {name: least, constant: "2"}
                  - transform:
                      language:
                        language: samovar
                        expression: |
                          params: {least: 0}
                          from: {csv: message}
                          steps:
                            - filter: n >= :least
                          to: {csv: message.tsv}
                  - to: "file:{{project}}/outbox"
            """;

    @Test
    void runsBesideOursAndUsesOurFormatsAndSteps(@TempDir Path folder) {
        TestProject project = new TestProject(folder)
                .write("inbox/a.csv", "n;city\n1;Oslo\n2;北京\n")
                .write("routes/1-plain.yaml", PLAIN)
                .write("routes/2-ours.yaml", "from: {csv: outbox/a.csv}\nto: {csv: out.csv}");
        project.samovar("run", "routes").succeeded();
        assertThat(project.read("outbox/a.csv")).isEqualTo("n\tcity\n2\t北京\n");
        assertThat(project.read("out.csv")).isEqualTo("n,city\n2,北京\n");
        project.samovar("check", "routes").succeeded();
    }

    @Test
    void isServedUntilItsFileGoes(@TempDir Path folder) throws IOException {
        TestProject files = new TestProject(folder)
                .write("routes/plain.yaml", "- from: {uri: 'direct:hello', steps: [{setBody: {constant: hi}}]}");
        try (Project project = new Project(folder, files.host());
                Runner runner = new Runner(project);
                Service service = new Service(runner, files.path("routes"), Request.toRun(Map.of(), Listener.DEAF))) {
            service.start();
            assertThat(runner.camel().createProducerTemplate().requestBody("direct:hello", ""))
                    .isEqualTo("hi");
            Files.delete(files.path("routes/plain.yaml"));
            service.reload();
            assertThat(runner.camel().getRoutes()).isEmpty();
        }
    }

    @Test
    void messagesThatACrashLeftAreCleared(@TempDir Path folder) {
        TestProject project = new TestProject(folder)
                .write(".samovar/messages/exchange-1/lock", "")
                .write(".samovar/messages/exchange-1/from-message", "n\n1\n")
                .write("inbox/a.csv", "n\n1\n");
        project.run(PLAIN).succeeded();
        assertThat(project.path(".samovar/messages")).isEmptyDirectory();
    }

    @Test
    void aFailedExchangeFailsTheRun(@TempDir Path folder) {
        new TestProject(folder).write("inbox/a.csv", "n\n1\nx1\n").run(PLAIN).failed(1, "route.yaml", "x1");
    }

    @Test
    void aRouteThatCannotStartIsAMistake(@TempDir Path folder) {
        new TestProject(folder)
                .run("- from: {uri: 'nowhere:x', steps: [{log: hello}]}")
                .failed(2, "route.yaml", "nowhere");
    }
}
