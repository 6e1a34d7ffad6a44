package dev.samovar.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.problem.Words;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @TempDir
    Path folder;

    private History history() {
        return new History(folder.resolve(".samovar"));
    }

    private Path fileOf(String route) {
        return folder.resolve(".samovar/history/" + Lock.fileNameOf(route) + ".jsonl");
    }

    private static Report run(String route, int second, String message) {
        return Report.without(route, null, Instant.ofEpochSecond(second), null, message);
    }

    @Test
    void aRunIsReadBackWithItsCountsAndRejectFile() {
        new TestProject(folder).write("in.csv", "n\n1\nx\n").run("""
                from: {csv: in.csv, columns: {n: integer}}
                to: {csv: out.csv}
                on-error: {reject: bad.csv}
                """).succeeded();

        Report report = history().latest(5).get(0);
        assertThat(report.tally()).isEqualTo("2 rows in, 1 out, 1 rejected");
        assertThat(report.rejects()).isEqualTo("bad.csv");
        assertThat(history().find(report.id())).isEqualTo(report);
        assertThat(history().find("other")).isNull();
    }

    @Test
    void neitherParametersNorTheEnvironmentAreRecorded() throws IOException {
        new TestProject(folder)
                .environment("TOKEN", "from-the-environment")
                .write("r.yaml", """
                        params: {word: null}
                        from: {generate: 1}
                        steps:
                          - abort: {message: "${word} and ${env:TOKEN}"}
                        """)
                .samovar("run", "r.yaml", "-p", "word=from-the-call")
                .failed(1, "from-the-call and ${env:TOKEN}");

        assertThat(Files.readString(fileOf("r.yaml")))
                .contains("${word} and ${env:TOKEN}")
                .doesNotContain("from-the");
    }

    @Test
    void aSecretIsHiddenWhenShortenedOrEncoded() {
        String token = "t0ken".repeat(30);
        Secrets secrets = new Secrets().with(Map.of("long", token, "odd", "a b&c", "short", "1"));

        assertThat(secrets.hide(Words.quote("key=" + token) + " x=a+b%26c 1")).isEqualTo("\"key=${long}…\" x=${odd} 1");
    }

    @Test
    void aTornLineCostsNoOtherRun() throws IOException {
        history().record(run("a", 1, "第一"));
        Files.writeString(fileOf("a"), "{\"version\":2}\n{\"version\":1,\"id\":\"x", StandardOpenOption.APPEND);
        history().record(run("b", 2, "second"));
        history().record(run("a", 3, "third"));

        assertThat(history().latest(9)).flatExtracting(Report::messages).containsExactly("third", "second", "第一");
    }

    @Test
    void aBusyRouteIsBoundedAndPushesOutNoOther() throws IOException {
        history().record(run("monthly", 0, "kept"));
        IntStream.range(1, 600).parallel().forEach(second -> history().record(run("busy", second, "x".repeat(9000))));

        assertThat(PathUtils.sizeOfDirectory(folder.resolve(".samovar/history")))
                .isLessThan(1_100_000);
        assertThat(history().of("busy", 1000)).hasSizeBetween(120, 260);
        assertThat(history().of("monthly", 1).get(0).messages()).isEqualTo(List.of("kept"));
    }
}
