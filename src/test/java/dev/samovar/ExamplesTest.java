package dev.samovar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.testing.TestDatabase;
import dev.samovar.testing.TestProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example project that the README starts from. */
class ExamplesTest {
    @TempDir
    Path folder;

    private TestProject project;

    @BeforeEach
    void copyExamples() throws IOException {
        project = new TestProject(folder);
        for (String part : List.of("routes", "data-in")) {
            try (Stream<Path> files = Files.walk(Path.of(part))) {
                for (Path file : files.filter(Files::isRegularFile)
                        .filter(file -> !file.startsWith("data-in/inbox"))
                        .toList()) {
                    project.write(file.toString(), Files.readAllBytes(file));
                }
            }
        }
    }

    @Test
    void runningThemTwiceGivesTheSameFilesAndLeavesTheInputsAlone() throws IOException {
        Map<Path, String> inputs = contentsOf("data-in");
        project.samovar("run", "routes").succeeded();
        Map<Path, String> first = contentsOf("data-out");
        project.samovar("run", "routes").succeeded();
        assertThat(contentsOf("data-out")).isNotEmpty().isEqualTo(first);
        assertThat(contentsOf("data-in")).isEqualTo(inputs);
        project.samovar("check", "routes").succeeded();
    }

    @Test
    void theirTestsPass() {
        project.samovar("test").succeeded();
    }

    @Test
    void eachReadingIsCopiedOnce() {
        for (int run = 0; run < 2; run++) {
            project.samovar("run", "routes/readings-1-generate.yaml", "routes/readings-2-copy.yaml")
                    .succeeded();
        }
        assertThat(TestDatabase.local(project).rows("select count(*), count(distinct id) from readings_archive"))
                .containsExactly("6|6");
    }

    @Test
    void theyDoWhatTheyDescribe() {
        project.samovar("run", "routes").succeeded();
        assertThat(project.read("data-out/people-distinct.csv").lines()).hasSize(9);
        assertThat(project.read("data-out/scores.csv")).contains("0102,何亮,一班,90.3,围棋", "0203,梁宇,二班,80.0,围棋");
        assertThat(project.read("data-out/people-heights.csv")).contains("3,李娜,Female,,上海,172,");
        assertThat(project.read("data-out/shipments.csv"))
                .contains("S001,TAOBAO,2024-03-05 01:00:00,顺丰")
                .doesNotContain("JD");
        project.run("from: {query: select gender from people order by id limit 2}\nto: {csv: genders.csv}")
                .succeeded();
        assertThat(TestDatabase.local(project).rows("select sum(people) from people_by_city"))
                .isEqualTo(TestDatabase.local(project).rows("select count(*) from people"));
        assertThat(project.read("genders.csv")).isEqualTo("gender\n0\n1\n");
    }

    /** A database's bytes change even where its rows do not. */
    private Map<Path, String> contentsOf(String part) throws IOException {
        Map<Path, String> contents = new TreeMap<>();
        try (Stream<Path> files = Files.walk(project.path(part))) {
            for (Path file : files.filter(Files::isRegularFile)
                    .filter(file -> !file.toString().endsWith(".db"))
                    .toList()) {
                contents.put(file, Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        return contents;
    }
}
